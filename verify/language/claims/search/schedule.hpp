#pragma once

#include "lemmata/language/claims/reach.hpp"
#include "lemmata/language/claims/search/findings.hpp"

namespace lemmata::language {

/// A search of fewer cases is only a first look, from which the prover takes over.
inline constexpr int kCasesOfARound = 256;

/// How far a search went.
struct Searched {
  std::int64_t tried = 0;
  std::int64_t met = 0;
  Reach reach;
  bool has_exact_case = false;        ///< Whether a point was certified to meet the hypotheses.
  std::vector<std::string> untested;  ///< Besides what `reach` shows.
  std::string warning;                ///< A sentence, if there are signs of a counterexample.
  std::string degeneracy;             ///< What kind of cases met the hypotheses, if no others did.
};

/// Tries generated points, patterns at each size and at extreme scales, and descents. Suspects go
/// to `findings`. It fills in `searched` even if it throws OutOfTime.
void search_one_way(const Problem& problem, const Stream& stream, int cases, Findings& findings,
                    Searched& searched);

}  // namespace lemmata::language
