#pragma once

#include <optional>
#include <stdexcept>

#include "lemmata/coopts/regression.hpp"

namespace lemmata::coopts {

/// One step of Algorithm 3 as written: w − η∇Loss(w) + √(2η/β)·z. It takes no branch, so it also
/// runs on intervals.
template <class Features, class Noise, class T = typename Features::Scalar>
typename Features::Weights langevin_step(const Regression<Features>& regression,
                                         const typename Features::Weights& w, const T& eta,
                                         const T& beta, Noise& noise) {
  using Weights = typename Features::Weights;
  const Features& features = regression.features;
  Weights gradient = T(2 * regression.lambda) * w;
  regression.for_each_sample([&](int pair, const T& y) {
    features.add_to(gradient, 2 * (features.value(pair, w) - y), pair);
  });
  return w - eta * gradient + T(sqrt(2 * eta / beta)) * features.normal_columns(1, noise);
}

/// The step size η and the number of steps J of one episode's Langevin run.
struct LangevinSchedule {
  std::optional<int> steps;         ///< Replaces Theorem 4.4's J = ⌈2κ·log(4HKMd)⌉.
  std::optional<double> step_size;  ///< Replaces its η = 1/(4λ_max(Λ)).
};

/// A fixed step size has reached 1/λ_max(Λ), from where on the chain has no limit.
struct DivergentStepSize : std::domain_error {
  explicit DivergentStepSize(double largest)
      : std::domain_error("the Langevin chain diverges"), largest_eigenvalue(largest) {}
  double largest_eigenvalue;
};

/// Langevin Monte Carlo exploration. With A = I − 2ηΛ, J steps from w give a Gaussian with mean
/// ŵ + Aᴶ(w − ŵ) and covariance β⁻¹(I − A²ᴶ)Λ⁻¹(I + A)⁻¹.
template <class Features>
class Lmc {
 public:
  using T = typename Features::Scalar;
  using Weights = typename Features::Weights;

  /// `log_factor` is log(4HKMd).
  Lmc(const T& beta, const LangevinSchedule& schedule, double log_factor)
      : beta_(beta), schedule_(schedule), log_factor_(log_factor) {}

  /// Advances each column of `weights` as a chain of its own.
  template <class Noise>
  void sample(const Regression<Features>& regression, Sampling sampling, Noise& noise,
              typename Features::Columns& weights) const {
    const typename Features::Spectrum spectrum(regression.design.matrix);
    const T largest = spectrum.values.maxCoeff();
    const T least = spectrum.values.minCoeff();
    if (!(least > 0)) throw LostRidge();
    const T condition = largest / least;
    const T eta = schedule_.step_size ? T(*schedule_.step_size) : T(1 / (4 * largest));
    if (!(eta * largest < 1)) throw DivergentStepSize(to_double(largest));
    // No chain could tell a further step after this many, which still fit a long.
    const double theory_steps = min(to_double<T>(ceil(2 * condition * log_factor_)), 0x1p62);
    const long steps = schedule_.steps ? *schedule_.steps : static_cast<long>(theory_steps);
    if (sampling == Sampling::kClosedForm)
      return jump(regression, spectrum, eta, steps, noise, weights);
    for (auto w : weights.colwise()) {
      for (long step = 0; step < steps; ++step) w = langevin_step(regression, w, eta, beta_, noise);
    }
  }

 private:
  /// aᴶ for each entry of a, in (−1, 1), by repeated squaring.
  static Weights powers(Weights a, long steps) {
    // A power this small can no longer matter, and holding it there keeps clear of slow subnormals.
    const T floor = square(unit_roundoff<T>());
    const Weights first = a;
    Weights result = Weights::Ones(a.size());
    for (long rest = steps / 2; rest > 0; rest /= 2) {
      a = a.array().square().max(floor);
      const T bit = static_cast<int>(rest % 2);
      result = (result.array() * (bit * a.array() + T(1 - bit))).max(floor);
    }
    if (steps % 2 == 1) result.array() *= first.array();
    return result;
  }

  // The root of the covariance is the symmetric one. It does not depend on which eigenvectors the
  // solver picks, so both tiers follow one path.
  template <class Noise>
  void jump(const Regression<Features>& regression, const typename Features::Spectrum& spectrum,
            const T& eta, long steps, Noise& noise, typename Features::Columns& weights) const {
    const Weights a = T(1) - (2 * eta) * spectrum.values.array();
    const Weights decay = powers(a, steps);
    const Weights spread =
        ((T(1) - decay.array().square()) / (beta_ * spectrum.values.array() * (T(1) + a.array())))
            .sqrt();
    const Weights centre = regression.minimizer();
    const auto z = regression.features.normal_columns(weights.cols(), noise);
    weights.colwise() -= centre;
    weights = spectrum.apply(decay, weights) + spectrum.apply(spread, z);
    weights.colwise() += centre;
  }

  T beta_;
  LangevinSchedule schedule_;
  double log_factor_;
};

}  // namespace lemmata::coopts
