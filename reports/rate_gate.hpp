#pragma once

// Holds a claim of `lemmata rate` to its baseline. Both were measured with noise, so the two are
// compared as estimates.

#include <string>
#include <vector>

#include "lemmata/reports/results.hpp"

namespace lemmata {

/// The figures that hold the mean curve: decimal logarithms, in order toward the limit. The gate on
/// the second is in decades.
inline constexpr const char* kCurveX = "curve_log_x";
inline constexpr const char* kCurveY = "curve_log_y";
/// For each point of that curve, in decades, how far its rise to the last point may be off. It
/// comes from the spread of the runs, so a single run has none.
inline constexpr const char* kRiseDoubt = "curve_rise_doubt";
/// The slope of a line through the whole of that curve. A single run has none.
inline constexpr const char* kOverallSlope = "overall_slope";

/// Whether this is a claim of `lemmata rate` whose data gave a slope.
bool is_measured_rate(const ClaimResult& claim);

/// Whether `now` is a measured rate, and `old` has a slope to hold it to. The gates then decide
/// whether the rate has changed, since noise alone can make a verdict inconclusive.
bool are_measured_rates(const ClaimResult& old, const ClaimResult& now);

/// For two measured rates: a sentence each if a slope or the late rise has moved, if the size of y
/// has, and if the data end well before the baseline's.
std::vector<std::string> rate_breaches(const ClaimResult& old, const ClaimResult& now);

}  // namespace lemmata
