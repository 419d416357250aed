#pragma once

// What double precision leaves open about the features, settled by reading them again exactly.

#include <optional>
#include <vector>

#include "lemmata/data/moments.hpp"

namespace lemmata::data {

/// Weights, not all zero, of a combination of the features that is exactly 0 in every sample.
using Dependency = std::vector<Rational>;

/// Looks for a dependency with small fractions for weights, as from a repeated feature or from
/// indicators beside a constant, and confirms it in every sample if there are not too many.
std::optional<Dependency> simple_dependency(const Moments& moments, const CriticOptions& options,
                                            const Context& context);

struct ExactMoments {
  Matrix<Rational> gram;
  Matrix<Rational> td;

  /// Empty if and only if `gram` is positive definite.
  [[nodiscard]] std::optional<Dependency> dependency() const;
};

/// The sums of `moments` without rounding; empty if they would take more than seconds.
std::optional<ExactMoments> exact_moments(const Moments& moments, const CriticOptions& options,
                                          const Context& context);

}  // namespace lemmata::data
