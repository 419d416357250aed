#pragma once

#include "lemmata/numeric/scalar.hpp"

namespace lemmata {

/// Proposition 3 of CDCPG. With probability at least 1 − δ, ‖M̂ − M‖ ≤ radius(M_s) for all agents
/// and iterations at once, so the test σ_min(M̂) ≥ 2·radius certifies falsely with probability at
/// most δ.
template <class T>
struct StabilityCertificate {
  T squared_feature_bound;  ///< L²
  T dimension;              ///< m + 1: the features with the reward.
  T matrices;               ///< nK: agents times iterations.
  T delta;

  /// l = log(2nK(m+1)/δ)
  [[nodiscard]] T log_term() const { return log(T(2) * matrices * dimension / delta); }

  /// r_M = 4L²(√(l/M_s) + l/M_s)
  [[nodiscard]] T radius(const T& samples) const {
    const T ratio = log_term() / samples;
    return T(4) * squared_feature_bound * (sqrt(ratio) + ratio);
  }

  /// The M_s, not rounded, at which 2·radius falls to the positive `sigma`. With c = σ/(8L²) it
  /// solves s + s² = c for s = √(l/M_s), in the form that does not cancel.
  [[nodiscard]] T samples_needed(const T& sigma) const {
    const T c = sigma / (T(8) * squared_feature_bound);
    const T s = T(2) * c / (T(1) + sqrt(T(1) + T(4) * c));
    return log_term() / square(s);
  }
};

}  // namespace lemmata
