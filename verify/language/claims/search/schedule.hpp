#pragma once

#include "lemmata/language/claims/search/assessment.hpp"
#include "lemmata/language/claims/search/findings.hpp"

namespace lemmata::language {

/// A search of fewer cases is only a first look, from which the prover takes over.
inline constexpr int kCasesOfARound = 256;

/// Tries generated points, patterns at each size and at extreme scales, and descents. Suspects go
/// to `findings`. It fills in `searched` even if it throws OutOfTime.
void search_one_way(const Problem& problem, const Stream& stream, int cases, Findings& findings,
                    Searched& searched);

}  // namespace lemmata::language
