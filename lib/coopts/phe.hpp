#pragma once

#include "lemmata/coopts/regression.hpp"

namespace lemmata::coopts {

/// Algorithm 2 as written: the minimiser of Σ(y + ε − wᵀφ)² + λ‖w + ξ‖², with fresh ε ~ N(0, σ²)
/// for each stored sample and ξ ~ N(0, σ²I). It takes no branch, so it also runs on intervals.
template <class Features, class Noise, class T = typename Features::Scalar>
typename Features::Weights perturbed_minimizer(const Regression<Features>& regression,
                                               const T& sigma, Noise& noise) {
  using Weights = typename Features::Weights;
  const Features& features = regression.features;
  Weights moment = T(-regression.lambda * sigma) * features.normal_columns(1, noise);
  regression.for_each_sample([&](int pair, const T& y) {
    features.add_to(moment, y + sigma * noise.normals(1, 1)(0), pair);
  });
  return regression.design.factor.solve(moment);
}

/// Perturbed-history exploration. A weight vector has the law N(ŵ, σ²(Λ⁻¹ + (λ² − λ)Λ⁻²)).
template <class Features>
class Phe {
 public:
  using T = typename Features::Scalar;
  using Weights = typename Features::Weights;

  explicit Phe(const T& sigma) : sigma_(sigma) {}

  static bool needs_squared_ridge(const T& lambda, Sampling sampling) {
    return sampling == Sampling::kClosedForm && lambda != 1;
  }

  /// Replaces each column of `weights` by an independent draw.
  template <class Noise>
  void sample(const Regression<Features>& regression, Sampling sampling, Noise& noise,
              typename Features::Columns& weights) const {
    if (sampling == Sampling::kAsWritten) {
      for (auto w : weights.colwise()) w = perturbed_minimizer(regression, sigma_, noise);
      return;
    }
    const auto z = regression.features.normal_columns(weights.cols(), noise);
    const auto& factor = regression.design.factor;
    if (regression.lambda == 1) {
      weights = sigma_ * factor.correlate(z);
    } else {
      // The perturbation Σεφ − λξ has covariance σ²S, S = Σφφᵀ + λ²I; S times N(0, S⁻¹) is N(0, S).
      const Design<Features>& s = *regression.squared_ridge;
      weights = s.factor.correlate(z);
      for (auto w : weights.colwise()) w = sigma_ * factor.solve(Features::times(s.matrix, w));
    }
    weights.colwise() += regression.minimizer();
  }

 private:
  T sigma_;
};

}  // namespace lemmata::coopts
