#pragma once

#include <array>

namespace lemmata::language {

/// Whether a positive margin would turn negative if it went on as it does. The `margins` are those
/// of the evaluator, at x/8, x/4, x/2 and x, and the parameter x can go on to `end`. One that tends
/// to 0 like a power of x, or of log x, does not.
bool would_change_sign(const std::array<double, 4>& margins, double x, double end);

/// The same for the least margins that a search found at x/4, x/2 and x. They are too rough to show
/// a steady trend, so they have to point well past 0.
bool would_fall_below_zero(const std::array<double, 3>& margins, double x, double end);

}  // namespace lemmata::language
