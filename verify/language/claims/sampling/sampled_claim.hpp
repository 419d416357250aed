#pragma once

#include "lemmata/engine/check.hpp"
#include "lemmata/language/core/tree.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {

/// Tests a claim with `prob` or `mean`: many points with few samples, a climb toward the least
/// margin, and then the points still open with more and more. Over all points and looks, a true
/// claim is refuted, or a point confirmed where the claim is false, with probability at most
/// kErrorLevel. `accept_partial` lets it be supported though some points stay open.
///
/// At the deadline it returns what it has: a refutation, or else `inconclusive`.
Outcome test_by_sampling(const Problem& problem, const Context& context, Work work,
                         bool accept_partial);

}  // namespace lemmata::language
