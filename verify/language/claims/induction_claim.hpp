#pragma once

#include "lemmata/language/claims/search/findings.hpp"

namespace lemmata::language {

/// Whether it has a sum, a sequence or a power that runs with an integer variable, and nothing that
/// the kernel's induction cannot take.
bool invites_induction(const Problem& problem);

/// Gives `findings` a theorem and an outline of its proof, or else says why not, in a sentence.
std::string prove_by_induction(const Problem& problem, Effort effort, Findings& findings);

}  // namespace lemmata::language
