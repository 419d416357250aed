#pragma once

#include "lemmata/coopts/regression.hpp"

namespace lemmata::coopts {

/// Coop-LSVI: Q = φᵀŵ + bonus·‖φ‖ in the norm of Λ⁻¹. With no bonus it is greedy.
template <class Features>
class Ucb {
 public:
  using T = typename Features::Scalar;

  explicit Ucb(double bonus) : bonus_(bonus) {}

  template <class Noise>
  void sample(const Regression<Features>& regression, Sampling /*sampling*/, Noise& /*noise*/,
              typename Features::Columns& weights) const {
    weights = regression.minimizer();
  }

  void add_bonus(const Regression<Features>& regression, Vector<T>& q) const {
    if (bonus_ != 0) q += bonus_ * regression.design.factor.uncertainties(regression.features);
  }

 private:
  T bonus_;
};

}  // namespace lemmata::coopts
