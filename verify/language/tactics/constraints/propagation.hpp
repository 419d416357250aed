#pragma once

#include "lemmata/language/tactics/tactic.hpp"

namespace lemmata::language {

/// Draws what follows at once from the given facts, until nothing does, and then searches. It
/// narrows the box, joins opposed inequalities, takes factors of known sign out of polynomials, and
/// solves an equation such as s² = f for its root. Where 0 < x < c·y, it also tries the ratio x/y
/// as a variable. Null if there is nothing to draw.
ProofTree by_propagation(ProofSearch& search, const Goal& goal, int depth);

}  // namespace lemmata::language
