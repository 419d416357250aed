#pragma once

#include "lemmata/language/search/findings.hpp"
#include "lemmata/language/terms/budget.hpp"

namespace lemmata::language {

/// Tests a claim with `prob` or `mean`: many points with few samples, and then the tightest with
/// many. Over all of them, a true claim is refuted with probability at most kErrorLevel.
Outcome test_by_sampling(const Problem& problem, const Context& context, Work work);

}  // namespace lemmata::language
