#include "lemmata/neural/kernels/layers.hpp"

#include <algorithm>
#include <array>

#include "lemmata/numeric/kernels/scratch.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lemmata/neural/kernels/layers.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lemmata::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Widest = hn::CappedTag<double, 8>;
constexpr Index kWidest = hn::MaxLanes(Widest());

/// out = left · right, where entry (k, j) of the right factor is right[k·depth_step + j·col_step].
struct LayerProduct {
  Block out;
  ConstBlock left;
  const double* right;
  Index depth_step;
  Index col_step;
  bool rectify = false;
  ConstBlock gate{};  ///< If it has data, `out` is zero wherever this is not positive.
};

template <class Tag, class Vec>
HWY_INLINE Vec gated(Tag d, Vec values, const double* gates) {
  return hn::IfThenElseZero(hn::Gt(hn::LoadU(d, gates), hn::Zero(d)), values);
}

/// The entries of `out` from (row, col) on that fit in Vectors × Cols registers.
template <Index Lanes, Index Vectors, Index Cols>
HWY_INLINE void tile(const LayerProduct& p, Index row, Index col) {
  const hn::CappedTag<double, Lanes> d;
  using Vec = hn::Vec<decltype(d)>;
  std::array<Vec, Vectors * Cols> sums;
#pragma GCC unroll 16
  for (Vec& sum : sums) sum = hn::Zero(d);
  const double* left = &p.left(row, 0);
  const double* right = p.right + col * p.col_step;
  for (Index k = 0; k < p.left.cols; ++k) {
#pragma GCC unroll 16
    for (Index i = 0; i < Vectors * Cols; ++i) {
      sums[i] = hn::MulAdd(hn::LoadU(d, left + k * p.left.stride + i % Vectors * Lanes),
                           hn::Set(d, right[k * p.depth_step + i / Vectors * p.col_step]), sums[i]);
    }
  }
#pragma GCC unroll 16
  for (Index i = 0; i < Vectors * Cols; ++i) {
    const Index top = row + i % Vectors * Lanes;
    const Index j = col + i / Vectors;
    Vec sum = sums[i];
    if (p.rectify) sum = hn::Max(sum, hn::Zero(d));
    if (p.gate.data != nullptr) sum = gated(d, sum, &p.gate(top, j));
    hn::StoreU(sum, d, &p.out(top, j));
  }
}

template <Index Lanes, Index Vectors, Index Cols>
void strip(const LayerProduct& product, Index row) {
  // A vector store may alias anything but a local, which can therefore stay in registers.
  const LayerProduct p = product;
  Index col = 0;
  for (; col + Cols <= p.out.cols; col += Cols) tile<Lanes, Vectors, Cols>(p, row, col);
  for (; col < p.out.cols; ++col) tile<Lanes, Vectors, 1>(p, row, col);
}

/// Rows that do not fill a vector are taken by one that overlaps the last, or by narrower vectors.
template <Index Lanes = kWidest>
void multiply(const LayerProduct& p) {
  if constexpr (Lanes > 1) {
    if (p.out.rows < Lanes) return multiply<Lanes / 2>(p);
  }
  Index row = 0;
  if constexpr (Lanes == kWidest) {
    constexpr Index kVectors = Lanes == 8 ? 4 : 2;  // Half of the registers hold sums.
    for (; row + kVectors * Lanes <= p.out.rows; row += kVectors * Lanes)
      strip<Lanes, kVectors, 4>(p, row);
  }
  for (; row < p.out.rows; row += Lanes) strip<Lanes, 1, 8>(p, std::min(row, p.out.rows - Lanes));
}

/// Of a square of one vector's width. Each round parts the even entries from the odd.
HWY_INLINE void transpose_square(const Block& out, const ConstBlock& in, Index row, Index col) {
  const Widest d;
  std::array<hn::Vec<Widest>, kWidest> lines;
#pragma GCC unroll 8
  for (Index j = 0; j < kWidest; ++j) lines[j] = hn::LoadU(d, &in(row, col + j));
#if HWY_TARGET != HWY_SCALAR
#pragma GCC unroll 3
  for (Index round = 1; round < kWidest; round *= 2) {
    const auto before = lines;
#pragma GCC unroll 4
    for (Index j = 0; j < kWidest / 2; ++j) {
      lines[j] = hn::ConcatEven(d, before[2 * j + 1], before[2 * j]);
      lines[j + kWidest / 2] = hn::ConcatOdd(d, before[2 * j + 1], before[2 * j]);
    }
  }
#endif
#pragma GCC unroll 8
  for (Index i = 0; i < kWidest; ++i) hn::StoreU(lines[i], d, &out(col, row + i));
}

void transpose(const Block out, const ConstBlock in) {
  if (std::min(in.rows, in.cols) < kWidest) {
    for (Index j = 0; j < in.cols; ++j) {
      for (Index i = 0; i < in.rows; ++i) out(j, i) = in(i, j);
    }
    return;
  }
  for (Index j = 0; j < in.cols; j += kWidest) {
    for (Index i = 0; i < in.rows; i += kWidest)
      transpose_square(out, in, std::min(i, in.rows - kWidest), std::min(j, in.cols - kWidest));
  }
}

}  // namespace

void outputs_of(const Block& out, const ConstBlock& weights, const ConstBlock& inputs,
                bool rectify) {
  multiply({out, weights, inputs.data, 1, inputs.stride, rectify});
}

void gradient_of(const Block& out, const ConstBlock& slopes, const ConstBlock& inputs) {
  multiply({out, slopes, inputs.data, inputs.stride, 1});
}

void gates_of(const Block slopes, const ConstBlock inputs) {
  for (Index j = 0; j < slopes.cols; ++j) {
    Index i = 0;
    const auto advance = [&](auto d) HWY_ATTR {
      for (const auto lanes = static_cast<Index>(hn::Lanes(d)); i + lanes <= slopes.rows;
           i += lanes)
        hn::StoreU(gated(d, hn::LoadU(d, &slopes(i, j)), &inputs(i, j)), d, &slopes(i, j));
    };
    advance(Widest());
    advance(hn::CappedTag<double, 1>());
  }
}

void slopes_of(const Block& out, const ConstBlock& weights, const ConstBlock& slopes,
               const ConstBlock& inputs) {
  thread_local Scratch scratch;
  const Block transposed{scratch.at_least(weights.rows * weights.cols), weights.cols, weights.rows,
                         weights.cols};
  transpose(transposed, weights);
  multiply({out, transposed, slopes.data, 1, slopes.stride, false, inputs});
}

}  // namespace lemmata::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lemmata::kernels {

HWY_EXPORT(outputs_of);
HWY_EXPORT(gradient_of);
HWY_EXPORT(gates_of);
HWY_EXPORT(slopes_of);

void layer_outputs(const Block& out, const ConstBlock& weights, const ConstBlock& inputs,
                   bool rectify) {
  HWY_DYNAMIC_DISPATCH(outputs_of)(out, weights, inputs, rectify);
}

void layer_gradient(const Block& out, const ConstBlock& slopes, const ConstBlock& inputs) {
  HWY_DYNAMIC_DISPATCH(gradient_of)(out, slopes, inputs);
}

void close_gates(const Block& slopes, const ConstBlock& inputs) {
  HWY_DYNAMIC_DISPATCH(gates_of)(slopes, inputs);
}

void layer_slopes(const Block& out, const ConstBlock& weights, const ConstBlock& slopes,
                  const ConstBlock& inputs) {
  HWY_DYNAMIC_DISPATCH(slopes_of)(out, weights, slopes, inputs);
}

}  // namespace lemmata::kernels
#endif
