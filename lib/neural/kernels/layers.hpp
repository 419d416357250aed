#pragma once

// The products of a dense layer, on blocks of any size. Each overwrites `out`, which overlaps no
// input. Unlike numeric/kernels/product.hpp they pack nothing: a layer fits in the cache.

#include "lemmata/numeric/kernels/block.hpp"

namespace lemmata::kernels {

/// out = weights · inputs, with negative entries made zero if `rectify`.
void layer_outputs(const Block& out, const ConstBlock& weights, const ConstBlock& inputs,
                   bool rectify);

/// out = slopes · inputsᵀ
void layer_gradient(const Block& out, const ConstBlock& slopes, const ConstBlock& inputs);

/// Makes `slopes` zero wherever `inputs` is not positive.
void close_gates(const Block& slopes, const ConstBlock& inputs);

/// out = weightsᵀ · slopes where `inputs` is positive, and zero elsewhere.
void layer_slopes(const Block& out, const ConstBlock& weights, const ConstBlock& slopes,
                  const ConstBlock& inputs);

}  // namespace lemmata::kernels
