#pragma once

#include <optional>

#include "lemmata/coopts/regression.hpp"

namespace lemmata::coopts {

/// The step size η and the number of steps J of one episode's Langevin run.
struct LangevinSchedule {
  double log_factor = 1;            ///< log(4HKMd), in Theorem 4.4's J = ⌈2κ·log(4HKMd)⌉.
  std::optional<int> steps;         ///< Replaces that J.
  std::optional<double> step_size;  ///< Replaces Theorem 4.4's η = 1/(4λ_max(Λ)).
};

/// Langevin Monte Carlo exploration (Algorithm 3): J steps of w ← w − η∇Loss(w) + √(2η/β)·z.
/// With A = I − 2ηΛ the result has mean ŵ + Aᴶ(w − ŵ) and covariance β⁻¹(I − A²ᴶ)Λ⁻¹(I + A)⁻¹.
/// One object serves one agent at one step, since it follows the spectrum of that Λ.
template <class Features>
class Lmc {
 public:
  using T = typename Features::Scalar;
  using Weights = typename Features::Weights;

  Lmc(const Features& features, const T& beta, const LangevinSchedule& schedule)
      : beta_(beta), schedule_(schedule), spectrum_(features) {}

  /// Advances each column of `weights` as a chain of its own.
  template <class Noise>
  void sample(const Regression<Features>& regression, Sampling sampling, Noise& noise,
              typename Features::Columns& weights) {
    spectrum_.compute(regression.design.matrix);
    const T largest = spectrum_.values().maxCoeff();
    const T condition = largest / spectrum_.values().minCoeff();
    const T eta = schedule_.step_size ? T(*schedule_.step_size) : T(1 / (4 * largest));
    const auto steps = static_cast<long>(
        schedule_.steps ? *schedule_.steps : to_double(ceil(2 * condition * schedule_.log_factor)));
    if (sampling == Sampling::kAsWritten) {
      take_steps(regression, eta, steps, noise, weights);
    } else {
      jump(regression, eta, steps, noise, weights);
    }
  }

 private:
  template <class Noise>
  void take_steps(const Regression<Features>& regression, const T& eta, long steps, Noise& noise,
                  typename Features::Columns& weights) const {
    const T spread = sqrt(2 * eta / beta_);
    for (Index n = 0; n < weights.cols(); ++n) {
      Weights w = weights.col(n);
      for (long step = 0; step < steps; ++step) {
        Weights gradient = 2 * regression.lambda * w;
        regression.for_each_sample(
            [&](const auto& phi, const T& y) { gradient += T(2 * (phi.dot(w) - y)) * phi; });
        w += spread * standard_normal<Weights>(w.size(), noise) - eta * gradient;
      }
      weights.col(n) = w;
    }
  }

  // The noise is turned into the eigenbasis as well. Its law does not need that, but it makes the
  // draw independent of which eigenvectors the solver picks, so both tiers follow one path.
  template <class Noise>
  void jump(const Regression<Features>& regression, const T& eta, long steps, Noise& noise,
            typename Features::Columns& weights) const {
    const Weights& values = spectrum_.values();
    const Weights a = T(1) - (2 * eta) * values.array();
    Weights decay = Weights::Ones(a.size());
    Weights power = a;
    for (long rest = steps; rest > 0; rest /= 2) {
      if (rest % 2 == 1) decay.array() *= power.array();
      // What is under u² can no longer matter, and squaring it on would reach slow subnormals.
      power = power.unaryExpr([floor = square(unit_roundoff<T>())](const T& x) -> T {
        return abs(x) < floor ? T(0) : square(x);
      });
    }
    const Weights spread =
        ((T(1) - decay.array().square()) / (beta_ * values.array() * (T(1) + a.array()))).sqrt();

    const Weights centre = regression.minimizer();
    for (Index n = 0; n < weights.cols(); ++n) {
      const Weights offset = spectrum_.to_basis(weights.col(n) - centre);
      const Weights z = spectrum_.to_basis(standard_normal<Weights>(a.size(), noise));
      weights.col(n) =
          centre + spectrum_.from_basis(decay.cwiseProduct(offset) + spread.cwiseProduct(z));
    }
  }

  T beta_;
  LangevinSchedule schedule_;
  typename Features::Spectrum spectrum_;
};

}  // namespace lemmata::coopts
