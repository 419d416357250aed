#pragma once

#include <array>

namespace lemmata::language {

/// Whether a positive margin would turn negative if it went on as it does. The `margins` are those
/// of the evaluator, at x/8, x/4, x/2 and x, and the parameter x can go on to `end`. One that tends
/// to 0 like a power of x, or of log x, does not.
bool would_change_sign(const std::array<double, 4>& margins, double x, double end);

}  // namespace lemmata::language
