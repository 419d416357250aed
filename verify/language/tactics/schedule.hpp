#pragma once

#include "lemmata/language/tactics/tactic.hpp"

namespace lemmata::language {

/// In the order in which they are made.
std::span<const Pass> passes();

/// What is tried on a goal that an enclosure does not close, and a probe does not refute.
const Tactic& schedule();

}  // namespace lemmata::language
