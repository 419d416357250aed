#pragma once

#include "lemmata/language/kernel/infimum.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {

/// Narrows the bounds by best-first branch and bound, aiming at ten digits, and then by the prover.
/// Returns whether they got that close. They stand as far as they got if the thread's budget ends
/// it.
bool minimise(Infimum& infimum, Work work);

}  // namespace lemmata::language
