#pragma once

#include "lemmata/stats/window_slope.hpp"

namespace lemmata {

/// For a short table whose only noise is that of printing three digits, and whose last local slopes
/// agree: the slope of its last rows. Its bend is too uneven for smooth_slope(), and a regression
/// would take it for noise.
std::optional<WindowSlope> settled_slope(const LogCurve& table, double error_level);

}  // namespace lemmata
