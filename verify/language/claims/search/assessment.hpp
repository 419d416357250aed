#pragma once

#include "lemmata/language/claims/search/space.hpp"

namespace lemmata::language {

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

/// `trend` says where the margin of some pattern would change sign, if it would. `last_size` is the
/// greatest that the ranges allow.
Searched assess(const Problem& problem, const TypedCases& cases, bool has_exact_case,
                const std::string& trend, double last_size);

}  // namespace lemmata::language
