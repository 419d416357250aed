#pragma once

#include "lemmata/language/claims/search/findings.hpp"

namespace lemmata::language {

/// Looks for a counterexample in double precision, in each way that the claim can be false, with an
/// effort that goes with `cases`. Suspects go to `findings`, and so do how far it looked and
/// whether that earns support, even if it throws OutOfTime.
void search_domain(const Problem& problem, const Context& context, int cases, Findings& findings);

}  // namespace lemmata::language
