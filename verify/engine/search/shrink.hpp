#pragma once

#include <functional>
#include <optional>

#include "lemmata/engine/search/choices.hpp"

namespace lemmata {

/// Tries a tape. If its case still fails, returns the words that the generator read from it.
using StillFails = std::function<std::optional<Tape>(const Tape&)>;

/// A failing tape that is no longer than `tape`, and has words with fewer bits. It makes at
/// most `attempts` tries.
Tape shrink(Tape tape, const StillFails& still_fails, int attempts);

/// `tape` with one or two words redrawn, zeroed or nudged by a random amount.
Tape mutate(Tape tape, Stream& stream);

}  // namespace lemmata
