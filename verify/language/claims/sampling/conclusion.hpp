#pragma once

#include "lemmata/engine/check.hpp"
#include "lemmata/language/claims/sampling/one_point.hpp"

namespace lemmata::language {

/// A point, with its latest test.
struct TriedPoint {
  Assignment<Rational> point;
  PointTest test;
};

/// One point that failed refutes the claim. It is supported if every point passed; or, if a partial
/// search is accepted, if some point passed or is plausible and none is doubted or undefined.
Outcome conclude(const Problem& problem, const std::vector<TriedPoint>& tried, bool accept_partial);

}  // namespace lemmata::language
