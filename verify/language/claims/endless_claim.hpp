#pragma once

#include "lemmata/language/claims/search/findings.hpp"

namespace lemmata::language {

/// For a claim with a `sequence` or an endless `all`. Gives `findings` a theorem, and says there
/// whether some whole point is proved to meet the hypotheses. Without a theorem it says why not.
std::string prove_endless_claim(const Problem& problem, Effort effort, Findings& findings);

}  // namespace lemmata::language
