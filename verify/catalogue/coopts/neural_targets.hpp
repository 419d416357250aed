#pragma once

#include "lemmata/engine/check.hpp"

namespace lemmata::coopts {

/// That a training step regresses Q(s, a) on r + discount·V(s′), where V is "V_target" or
/// "V_online". Both tiers run the same step, so their agreement cannot show it.
Check regresses_on(const std::string& next_value);

}  // namespace lemmata::coopts
