#pragma once

// Results as people read them, in a terminal or on the page.

#include <string>

#include "lemmata/reports/results.hpp"

namespace lemmata {

/// Whole numbers in full, others to this many significant digits.
std::string figure_text(const Figure& figure, int digits = 6);

/// One line for each figure, with ten significant digits.
std::string figures_summary(const std::vector<Figure>& figures);

/// As the value would be typed: 0.5, [1, 2] or [[1, 2], [3, 4]].
std::string witness_text(const WitnessValue& value);

/// The verdict in words. A replication that fails is "not reproduced", not an error of the paper.
std::string verdict_text(const ClaimResult& claim);

/// One line for a claim that met its expectation, with the reason and witness under it otherwise,
/// or if it was refuted.
std::string claim_summary(const ClaimResult& claim);

/// As "7 claims: 6 supported, 1 refuted. All as expected."
std::string totals_summary(const Results& results);

}  // namespace lemmata
