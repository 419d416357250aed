#pragma once

#include <functional>

#include "lemmata/engine/check.hpp"

namespace lemmata::cdcpg {

/// The check, after which `add` may add figures and sentences to an outcome that holds.
Check annotated(Check check, std::function<void(const Context&, Outcome&)> add);

/// A search that also says how loose its bounds are. A part that no case brought within a tenth of
/// its bound gets a figure `looseness_PART`, the least ratio seen, and a sentence in the reason.
Check with_looseness(Check search);

}  // namespace lemmata::cdcpg
