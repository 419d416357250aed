#include "lemmata/numeric/kernels/blend.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lemmata/numeric/kernels/blend.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lemmata::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void blend_vectors(double* out, Index count, double a, const double* x, double b, const double* y,
                   double y_limit, double limit) {
  Index i = 0;
  const auto advance = [&](auto d) HWY_ATTR {
    const auto lanes = static_cast<Index>(hn::Lanes(d));
    for (; i + lanes <= count; i += lanes) {
      const auto clipped =
          hn::Clamp(hn::LoadU(d, y + i), hn::Set(d, -y_limit), hn::Set(d, y_limit));
      const auto sum =
          hn::Add(hn::Mul(hn::Set(d, a), hn::LoadU(d, x + i)), hn::Mul(hn::Set(d, b), clipped));
      hn::StoreU(hn::Clamp(sum, hn::Set(d, -limit), hn::Set(d, limit)), d, out + i);
    }
  };
  advance(hn::ScalableTag<double>());
  advance(hn::CappedTag<double, 1>());
}

}  // namespace lemmata::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lemmata::kernels {

HWY_EXPORT(blend_vectors);

void blend(double* out, Index count, double a, const double* x, double b, const double* y,
           double y_limit, double limit) {
  HWY_DYNAMIC_DISPATCH(blend_vectors)(out, count, a, x, b, y, y_limit, limit);
}

}  // namespace lemmata::kernels
#endif
