#pragma once

#include "lemmata/numeric/kernels/block.hpp"

namespace lemmata::kernels {

/// Overwrites the square `a` with L and U of PA = LU, by recursive elimination with partial
/// pivoting. Step k swaps rows k and pivots[k]. A singular matrix leaves a zero on U's diagonal.
void factor_lu(const Block& a, Index* pivots);

/// b ← (LU)⁻¹b. The row swaps are the caller's.
void solve_lu(const ConstBlock& lu, const Block& b);

/// x ← (LU)⁻ᵀx.
void solve_lu_transposed(const ConstBlock& lu, double* x);

}  // namespace lemmata::kernels
