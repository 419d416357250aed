#pragma once

// Results as people read them, in a terminal or on the page.

#include <string>

#include "lemmata/reports/comparison.hpp"
#include "lemmata/reports/results.hpp"

namespace lemmata {

inline constexpr std::string_view kNotReproduced = "not reproduced";

/// As many digits as give the very double again.
inline constexpr int kAllDigits = 0;

/// Whole numbers in full, others to this many significant digits.
std::string figure_text(const Figure& figure, int digits = 6);

/// One line for each of the document's own figures, with ten significant digits. Those of a range
/// keep all their digits, as rounding could move a bound inward.
std::string figures_summary(const Results& results);

/// As the value would be typed: 0.5, [1, 2] or [[1, 2], [3, 4]].
std::string witness_text(const WitnessValue& value);

/// The header and the rows in indented columns, after an empty line.
std::string table_text(const ReportTable& table);

/// The verdict in words. A replication that fails is "not reproduced", not an error of the paper.
std::string verdict_text(const ClaimResult& claim);

/// One line for a claim that met its expectation, with the reason and witness under it otherwise,
/// or if it was refuted.
std::string claim_summary(const ClaimResult& claim);

/// As "7 claims: 6 supported, 1 refuted. All as expected."
std::string totals_summary(const Results& results);

/// As "1 claim" or "2 claims".
std::string counted(std::size_t count, std::string_view noun);

/// One line for each, after the label.
std::string change_lines(std::string_view label, const std::vector<Change>& changes);

/// As "1 regression and 3 harmless changes, with 7 claims compared."
std::string comparison_summary(const Comparison& comparison);

}  // namespace lemmata
