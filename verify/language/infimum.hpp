#pragma once

#include "lemmata/language/lowering.hpp"
#include "lemmata/language/range.hpp"
#include "lemmata/language/terms/budget.hpp"

namespace lemmata::language {

/// Of `sign` times the subject, over the points of all the parts at which it is defined. When the
/// work or the time runs out, the enclosure is as far as it got.
Extreme infimum(const Problem& problem, const std::vector<Lowered>& parts, int sign,
                const Context& context, Work work);

}  // namespace lemmata::language
