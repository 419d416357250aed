#pragma once

// Guesses at the hypothesis of an induction. Nothing here is trusted.

#include "lemmata/language/kernel/induction/induction.hpp"

namespace lemmata::language {

/// Plans for an induction on this count, with no cases apart, the likeliest first. The invariant of
/// each is the claim at the counter, or a stronger form of it.
std::vector<InductionPlan> guess_plans(const Induction& induction, int count);

/// Lists of bounds, most of them on the running values, that may help a step. Each goes from the
/// strongest to the weakest.
std::vector<std::vector<Term>> guess_bounds(const Induction& induction, const InductionPlan& plan);

}  // namespace lemmata::language
