#pragma once

#include "lemmata/language/tactics/tactic.hpp"

namespace lemmata::language {

/// Branch and bound on as many boxes as the pass allows, with enclosures, Taylor forms and
/// monotonicity. It stops where the wanted term cannot be told from 0, and reports that place.
ProofTree by_bisection(ProofSearch& search, const Goal& goal, int depth);

/// Whether bisection is to be in multiprecision: in a pass that says so, or where doubles cannot
/// tell from 0 a term of one variable that is positive at both ends and at the middle.
bool wants_precision(ProofSearch& search, const Goal& goal, int depth);

/// About how many arithmetic operations on intervals its enclosure is worth.
std::int64_t cost_of(Term term);

/// A proof that an enclosure shows a given fact to be false on the whole box, if one does.
ProofTree by_absurdity(const Goal& goal);

}  // namespace lemmata::language
