#pragma once

#include "lemmata/numeric/kernels/block.hpp"

namespace lemmata::kernels {

/// factor·values, with the values first clipped to ±limit.
struct BlendTerm {
  double factor;
  const double* values;
  double limit;
};

inline constexpr Index kMostBlendTerms = 4;

/// out = the sum of 1 to kMostBlendTerms terms, clipped to ±`limit`. Each product and each sum is
/// rounded, from the left. `out` may be a term's values, but overlaps nothing otherwise.
void blend(double* out, Index rows, const BlendTerm* terms, Index count, double limit);

/// x ← limit·tanh(x/limit) for each of the values, to within 7 ulp.
void saturate(double* values, Index rows, double limit);

}  // namespace lemmata::kernels
