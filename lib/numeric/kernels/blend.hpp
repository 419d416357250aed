#pragma once

#include "lemmata/numeric/kernels/block.hpp"

namespace lemmata::kernels {

/// out = a·x + b·y, with y first clipped to ±`y_limit` and the result to ±`limit`. Each product
/// and the sum is rounded. `out` may be `x`, but overlaps nothing otherwise.
void blend(double* out, Index count, double a, const double* x, double b, const double* y,
           double y_limit, double limit);

}  // namespace lemmata::kernels
