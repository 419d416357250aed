#pragma once

#include "lemmata/language/claims/search/findings.hpp"

namespace lemmata::language {

/// Looks for a counterexample in double precision: about `cases` generated points, small sizes
/// first, and a descent on the margin from the tightest. Suspects go to `findings`. It stops
/// short of the deadline, so that they are judged before it throws OutOfTime.
void hunt(const Problem& problem, const Context& context, int cases, Findings& findings);

}  // namespace lemmata::language
