#pragma once

// What the text beside a measurement says about the series that it belongs to.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lemmata/data/measurements.hpp"

namespace lemmata::data {

/// Whether the cell holds something other than a number, as "adam" or "1.2.0" does.
bool is_label(std::string_view cell);

/// Whether this text, in the column of this name, only tells repetitions of one experiment apart,
/// as a seed, a time or a UUID does.
bool marks_a_repetition(std::string_view column, std::string_view text);

/// Of the labels or column names of one set of runs, one that seems to mark a summary of the
/// others: it alone names a statistic, as "std" or "loss_mean" does, or it is a word among whole
/// numbers.
std::optional<std::string> summary_among(const std::vector<std::string>& labels);

/// A group's label may spell out x, as hyperfine's "./sort 1024" does. If every group has just one
/// x and shows it, those that differ in nothing else are joined, as "./sort {x}".
void join_groups_that_spell_x(std::vector<MeasuredGroup>& groups);

}  // namespace lemmata::data
