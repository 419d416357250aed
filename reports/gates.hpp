#pragma once

// Holds figures to their values in a baseline.

#include <string>
#include <string_view>
#include <vector>

#include "lemmata/reports/results.hpp"

namespace lemmata {

/// Null if there is none of that name.
const Figure* find_figure(const std::vector<Figure>& figures, std::string_view name);

/// A sentence for each gated figure of `old` that has vanished or left its band. The baseline's
/// gate counts where both have one, so that widening a gate hides nothing.
std::vector<std::string> gate_breaches(const ClaimResult& old, const ClaimResult& now);

/// For two results of `range`: the enclosures NAME_low to NAME_high that are gone, or share no
/// point with their old selves. Both are certified, so the true value has then moved.
std::vector<Regression> moved_enclosures(const Results& old, const Results& now);

/// To this many significant digits.
double rounded(double value, int digits);

/// The claim's gated figures, each rounded by at most a hundredth of its gate.
std::vector<Figure> gated_figures(const ClaimResult& claim);

}  // namespace lemmata
