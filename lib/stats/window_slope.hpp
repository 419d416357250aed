#pragma once

#include <optional>
#include <span>

#include "lemmata/stats/estimate.hpp"
#include "lemmata/stats/log_curve.hpp"

namespace lemmata {

inline constexpr std::size_t kLeastPointsOfASlope = 4;

/// A change of slope under this is rounding, or too small to matter, however significant.
inline constexpr double kLeastChange = 0.002;

/// A drift that dies like a power of x has as much left as a geometric series says. One that dies
/// like 1/log x, as that of a logarithmic factor does, has twice as much.
inline constexpr double kDriftSafety = 2;

/// What the runs show from some x on. docs/rates.md gives the method.
struct WindowSlope {
  Estimate slope;   ///< Over the window if it is straight, and otherwise over its last part.
  double from = 0;  ///< The x at which the points behind `slope` start.
  std::size_t runs = 0;
  bool bent = false;
  /// How far, and which way, the slope may yet move beyond the data. Infinite if it is not slowing.
  double drift = 0;
  double late_change = 0;   ///< Of the slope, from the middle third to the last.
  Estimate whole_change{};  ///< From the first third to the last.
  /// The slope of the next later window, if that was passed over for its wider interval.
  std::optional<double> later_slope;
  /// The exponent that a rising curve's increments show.
  std::optional<Estimate> of_increments;
};

/// Fits a line and a broken line to each run, which has at least kLeastPointsOfASlope points.
WindowSlope window_slope(std::span<const LogCurve> runs, double error_level);

/// The mean slope of a line through each run, with the interval that the noise about them gives.
Estimate straight_slope(std::span<const LogCurve> runs, double error_level);

/// For curves without noise, whose local slope moves one way so evenly that chance cannot explain
/// it: the last local slope. A regression would take their curvature for noise.
std::optional<WindowSlope> smooth_slope(std::span<const LogCurve> runs, double error_level);

}  // namespace lemmata
