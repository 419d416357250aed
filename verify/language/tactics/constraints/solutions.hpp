#pragma once

#include "lemmata/language/tactics/search.hpp"

namespace lemmata::language {

struct Solution {
  /// An exact point of the box at which the facts seem to hold, if one was found.
  std::optional<std::vector<Term>> point;
  /// An equation had no closed form, so finding no point says nothing.
  bool is_unsolvable = false;
};

/// Solves each equation for a variable in closed form, puts bounds on one variable into the box,
/// and dives with about this much work for each choice of roots. If that finds nothing, it tries
/// the boundary of each inequality that is not strict.
Solution solve_constraints(const Box& box, const std::vector<Fact>& facts, Work work);

/// Whether neither a probe nor a few dives find a point at which the goal fails.
bool seems_true(ProofSearch& search, const Goal& goal);

}  // namespace lemmata::language
