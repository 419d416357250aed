#include "lemmata/neural/kernels/descent.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lemmata/neural/kernels/descent.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lemmata::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Moves the stored average towards `value`, and returns it.
template <class Tag, class Vec>
HWY_INLINE Vec update_moment(Tag d, double* moment, Vec value, double rate) {
  const Vec before = hn::LoadU(d, moment);
  Vec after = hn::MulAdd(hn::Set(d, rate), hn::Sub(value, before), before);
  after = hn::IfThenZeroElse(hn::Lt(hn::Abs(after), hn::Set(d, 0x1p-900)), after);
  hn::StoreU(after, d, moment);
  return after;
}

void descend_vectors(const DescentRule<double> rule, Index count, double* w, double* m, double* v,
                     const double* g, const double* z) {
  Index i = 0;
  const auto advance = [&](auto d) HWY_ATTR {
    const auto lanes = static_cast<Index>(hn::Lanes(d));
    for (; i + lanes <= count; i += lanes) {
      const auto slope = hn::LoadU(d, g + i);
      const auto first = update_moment(d, m + i, slope, rule.first_rate);
      const auto second = update_moment(d, v + i, hn::Mul(slope, slope), rule.second_rate);
      const auto ratio = hn::Div(first, hn::Add(hn::Sqrt(second), hn::Set(d, rule.floor)));
      auto step =
          hn::MulAdd(hn::Set(d, rule.adaptive), ratio, hn::Mul(hn::Set(d, rule.plain), slope));
      if (z != nullptr) step = hn::NegMulAdd(hn::Set(d, rule.diffusion), hn::LoadU(d, z + i), step);
      hn::StoreU(hn::Sub(hn::LoadU(d, w + i), step), d, w + i);
    }
  };
  advance(hn::ScalableTag<double>());
  advance(hn::CappedTag<double, 1>());
}

}  // namespace lemmata::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lemmata::kernels {

HWY_EXPORT(descend_vectors);

void descend(const DescentRule<double>& rule, Index count, double* w, double* m, double* v,
             const double* g, const double* z) {
  HWY_DYNAMIC_DISPATCH(descend_vectors)(rule, count, w, m, v, g, z);
}

}  // namespace lemmata::kernels
#endif
