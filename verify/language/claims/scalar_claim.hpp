#pragma once

#include "lemmata/language/claims/search/findings.hpp"
#include "lemmata/language/kernel/theorem.hpp"

namespace lemmata::language {

/// A theorem, or else why there is none, in whole sentences.
using Proving = std::variant<Theorem, std::string>;

/// For a claim with scalar variables. Points at which it may be false go to `findings`, and it
/// stops once they refute it. It calls `look_again` once if it meets an equation with no closed
/// form, on which only a numerical search can find points.
Proving prove_scalar_claim(const Problem& problem, Effort effort, Findings& findings,
                           std::function<void()> look_again);

/// What the search for the proof of one goal is given.
Work prover_work(Effort effort);

/// Whether all its variables are integers with few values, so that each point will be tried.
bool is_small_table(const Problem& problem);

}  // namespace lemmata::language
