#pragma once

// What the text beside a measurement says about the series that it belongs to.

#include <string_view>
#include <vector>

#include "lemmata/data/measurements.hpp"

namespace lemmata::data {

/// Whether the cell holds something other than a number, as "adam" or "1.2.0" does.
bool is_label(std::string_view cell);

/// Whether this text, in the column of this name, only tells repetitions of one experiment apart,
/// as a seed, a time or a UUID does.
bool marks_a_repetition(std::string_view column, std::string_view text);

/// A group's label may spell out x, as hyperfine's "./sort 1024" does. If every group has just one
/// x and shows it, those that differ in nothing else are joined, as "./sort {x}".
void join_groups_that_spell_x(std::vector<MeasuredGroup>& groups);

}  // namespace lemmata::data
