#pragma once

#include "lemmata/language/search/findings.hpp"

namespace lemmata::language {

/// Tries to prove a claim whose variables are all scalars, or to show that it is vacuous. Points
/// that may refute it go to `findings`, and it stops at one that does. The outcome is never
/// refuted.
Outcome prove_scalar_claim(const Problem& problem, const Context& context, Findings& findings);

/// What the prover may spend on one goal.
std::int64_t prover_work(Effort effort);

/// Whether its variables are integers with so few values that each is best simply tried.
bool is_small_table(const Problem& problem, const Findings& findings);

}  // namespace lemmata::language
