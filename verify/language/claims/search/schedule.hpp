#pragma once

#include "lemmata/language/claims/search/findings.hpp"

namespace lemmata::language {

/// Looks for a counterexample in double precision, with an effort that goes with `cases`: generated
/// points, patterns at each size and at extreme scales, and descents. Suspects go to `findings`,
/// and so does how far it looked, even if it throws OutOfTime.
void search_domain(const Problem& problem, const Context& context, int cases, Findings& findings);

}  // namespace lemmata::language
