#pragma once

#include "lemmata/numeric/kernels/block.hpp"

namespace lemmata::kernels {

/// out += scale · left · right, with the usual bound: (depth + 2)·u·|scale|·|left|·|right| and one
/// rounding of `out` for every 256 of depth. `out` must not overlap the factors.
void add_product(const Block& out, double scale, const ConstBlock& left, const ConstBlock& right);

}  // namespace lemmata::kernels
