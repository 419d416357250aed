#pragma once

#include <functional>

#include "lemmata/engine/check.hpp"

namespace lemmata::cdcpg {

/// Adds figures, tables, plots or sentences to an outcome.
using Annotation = std::function<void(const Context&, Outcome&)>;

/// The check, followed by `add` whatever its verdict.
Check with_exhibits(Check check, Annotation add);

/// The check, followed by `add` if it holds.
Check annotated(Check check, Annotation add);

/// A search that also says how loose its bounds are. A part that no case brought within a tenth of
/// its bound gets a figure `looseness_PART`, the least ratio seen, and a sentence in the reason.
Check with_looseness(Check search);

}  // namespace lemmata::cdcpg
