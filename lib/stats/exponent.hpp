#pragma once

#include "lemmata/stats/window_slope.hpp"

namespace lemmata {

/// Runs are binned to this many points at most before exponent() sees them.
inline constexpr int kExponentBins = 48;

/// The slope that binned runs settle at, each of at least kLeastPointsOfASlope points. It comes
/// from the whole range, its last half or its last quarter: the one that gives the narrowest
/// interval among those that nothing later contradicts. Its drift reaches at least to the exponent
/// that a cumulative curve's increments show.
WindowSlope exponent(std::span<const LogCurve> runs, double error_level);

/// The interval of the slope, lengthened by its drift: where the exponent may end up.
Estimate limit_of(const WindowSlope& window);

}  // namespace lemmata
