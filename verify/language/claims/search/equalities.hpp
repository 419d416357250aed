#pragma once

#include "lemmata/language/claims/search/findings.hpp"

namespace lemmata::language {

/// Searches the points that meet the hypotheses of the form a == b, which generated points almost
/// never do. Newton's method moves one number for each equality; the worst points found are then
/// made exact by solving for those numbers in closed form, and put to `findings`. It does nothing
/// if there is no such hypothesis, or more than two.
void hunt_on_equalities(const Problem& problem, const Context& context, Findings& findings);

}  // namespace lemmata::language
