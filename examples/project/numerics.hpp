#pragma once

// The code under test. It knows nothing of Lemmata.

#include <algorithm>
#include <cmath>

namespace numerics {

/// log(1 + exp(x)), without overflow or cancellation.
inline double softplus(double x) { return std::max(x, 0.0) + std::log1p(std::exp(-std::abs(x))); }

/// An estimate of ∫ x² dx over [0, 1], from `samples` calls of `uniform`.
template <class Uniform>
double monte_carlo(int samples, Uniform uniform) {
  double sum = 0;
  for (int i = 0; i < samples; ++i) sum += std::pow(uniform(), 2);
  return sum / samples;
}

}  // namespace numerics
