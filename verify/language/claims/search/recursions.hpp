#pragma once

#include "lemmata/language/claims/search/findings.hpp"

namespace lemmata::language {

/// For hypotheses such as all(k = 1..n - 1, a[k + 1] <= q*a[k] + b), which generated vectors seldom
/// meet: tries vectors that follow each of them with equality, from simple first values.
void follow_recursions(const Problem& problem, Stream stream, Findings& findings);

}  // namespace lemmata::language
