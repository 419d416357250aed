#include "lemmata/numeric/kernels/product.hpp"

#include "lemmata/numeric/kernels/scratch.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lemmata/numeric/kernels/product.cpp"
#include <hwy/foreach_target.h>
#include "lemmata/numeric/kernels/tile-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lemmata::kernels::HWY_NAMESPACE {

void pack(const ConstBlock& left, double* panels) {
  const Tag d;
  for (Index k = 0; k < left.cols; ++k) {
    for (Index i = 0; i < left.rows; i += kLanes) {
      double* target = panels + (i - i % kTileRows) * left.cols + k * kTileRows + i % kTileRows;
      if (i + kLanes <= left.rows) {
        hn::Store(hn::LoadU(d, &left(i, k)), d, target);
      } else {
        hn::Store(hn::Zero(d), d, target);
        std::copy_n(&left(i, k), left.rows - i, target);
      }
    }
  }
}

void product(const Block& out, double scale, const ConstBlock& left, const ConstBlock& right) {
  thread_local Scratch scratch;
  double* panels = scratch.at_least(kBlockRows * kBlockDepth);
  for (Index k = 0; k < left.cols; k += kBlockDepth) {
    const Index depth = std::min(kBlockDepth, left.cols - k);
    const auto right_at = [&](Index j) { return RightFactor{&right(k, j), 1, right.stride}; };
    for (Index i = 0; i < out.rows; i += kBlockRows) {
      const Index rows = std::min(kBlockRows, out.rows - i);
      pack(left.part(i, k, rows, depth), panels);
      add_packed_product(out.part(i, 0, rows, out.cols), scale, panels, right_at, depth);
    }
  }
}

}  // namespace lemmata::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lemmata::kernels {

HWY_EXPORT(product);

void add_product(const Block& out, double scale, const ConstBlock& left, const ConstBlock& right) {
  HWY_DYNAMIC_DISPATCH(product)(out, scale, left, right);
}

}  // namespace lemmata::kernels
#endif
