#pragma once

#include "lemmata/coopts/regression.hpp"

namespace lemmata::coopts {

/// Perturbed-history exploration (Algorithm 2). Each weight vector minimises
/// Σ(y + ε − wᵀφ)² + λ‖w + ξ‖², with fresh ε ~ N(0, σ²) for each sample and ξ ~ N(0, σ²I).
/// Its law is N(ŵ, σ²(Λ⁻¹ + (λ² − λ)Λ⁻²)).
template <class Features>
class Phe {
 public:
  using T = typename Features::Scalar;
  using Weights = typename Features::Weights;

  explicit Phe(const T& sigma) : sigma_(sigma) {}

  /// Replaces each column of `weights` by an independent draw.
  template <class Noise>
  void sample(const Regression<Features>& regression, Sampling sampling, Noise& noise,
              typename Features::Columns& weights) const {
    const Index d = weights.rows();
    const auto& factor = regression.design.factor;
    if (sampling == Sampling::kAsWritten) {
      for (Index n = 0; n < weights.cols(); ++n) {
        Weights moment = -regression.lambda * sigma_ * standard_normal<Weights>(d, noise);
        regression.for_each_sample(
            [&](const auto& phi, const T& y) { moment += T(y + sigma_ * noise.normal()) * phi; });
        weights.col(n) = factor.solve(moment);
      }
      return;
    }

    const Weights centre = regression.minimizer();
    if (regression.lambda == 1) {
      for (Index n = 0; n < weights.cols(); ++n) {
        weights.col(n) = centre + sigma_ * factor.correlate(standard_normal<Weights>(d, noise));
      }
      return;
    }
    // The perturbation Σεφ − λξ has covariance σ²S, S = Σφφᵀ + λ²I; S times N(0, S⁻¹) is N(0, S).
    Design<Features> s(regression.features);
    s.update(regression.features, square(regression.lambda), regression.server, regression.local);
    for (Index n = 0; n < weights.cols(); ++n) {
      const Weights perturbation =
          s.matrix * s.factor.correlate(standard_normal<Weights>(d, noise));
      weights.col(n) = centre + sigma_ * factor.solve(perturbation);
    }
  }

 private:
  T sigma_;
};

}  // namespace lemmata::coopts
