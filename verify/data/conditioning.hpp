#pragma once

#include "lemmata/data/exact_features.hpp"

namespace lemmata::data {

/// What is certain about the sample's H = mean φφᵀ and M = mean φ(φ − γφ′)ᵀ.
struct Conditioning {
  Interval lambda_min;                   ///< Of H.
  Interval sigma_min;                    ///< Of M.
  Truth definite = Truth::kUnknown;      ///< Whether λ_min > 0.
  std::optional<Dependency> dependency;  ///< Why not, unless the samples are simply too few.
  /// True if every eigenvalue of M has a positive real part, and false if one has a negative one.
  Truth converges = Truth::kUnknown;
};

/// In double precision first, and from the exact values where that is too coarse and they are few.
Conditioning conditioning_of(const Moments& moments, const CriticOptions& options,
                             const Context& context);

}  // namespace lemmata::data
