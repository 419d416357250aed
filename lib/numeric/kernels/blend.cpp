#include "lemmata/numeric/kernels/blend.hpp"

#include <algorithm>
#include <array>
#include <limits>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lemmata/numeric/kernels/blend.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lemmata::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <Index Count, class Tag>
HWY_INLINE void blend_with(Tag d, double* out, Index rows, const BlendTerm* given, double limit) {
  std::array<BlendTerm, Count> terms;
#pragma GCC unroll 4
  for (Index j = 0; j < Count; ++j) terms[j] = {given[j].factor, given[j].values, given[j].limit};
  const auto clip = [d](auto x, double most) HWY_ATTR {
    // Most terms have no limit, and a clamp costs more than the product and the sum.
    if (most > std::numeric_limits<double>::max()) return x;
    return hn::Clamp(x, hn::Set(d, -most), hn::Set(d, most));
  };
  const auto at = [&](Index i) HWY_ATTR {
    auto sum = hn::Zero(d);
#pragma GCC unroll 4
    for (Index j = 0; j < Count; ++j) {
      const auto term =
          hn::Set(d, terms[j].factor) * clip(hn::LoadU(d, terms[j].values + i), terms[j].limit);
      sum = j == 0 ? term : sum + term;
    }
    return clip(sum, limit);
  };
  // The last vector may overlap the one before it, so it is read before anything is written.
  const auto lanes = static_cast<Index>(hn::Lanes(d));
  const auto last = at(rows - lanes);
  for (Index i = 0; i < rows - lanes; i += lanes) hn::StoreU(at(i), d, out + i);
  hn::StoreU(last, d, out + rows - lanes);
}

template <Index Count>
void blend_terms(double* out, Index rows, const BlendTerm* terms, double limit) {
  const hn::ScalableTag<double> d;
  if (rows >= static_cast<Index>(hn::Lanes(d)))
    return blend_with<Count>(d, out, rows, terms, limit);
  if (rows > 0) blend_with<Count>(hn::CappedTag<double, 1>(), out, rows, terms, limit);
}

void blend_vectors(double* out, Index rows, const BlendTerm* terms, Index count, double limit) {
  static constexpr std::array kBodies{blend_terms<1>, blend_terms<2>, blend_terms<3>,
                                      blend_terms<4>};
  static_assert(kBodies.size() == kMostBlendTerms);
  kBodies[count - 1](out, rows, terms, limit);
}

void saturate_vectors(double* values, Index rows, double limit) {
  const hn::ScalableTag<double> d;
  const auto lanes = static_cast<Index>(hn::Lanes(d));
  const auto apply = [&](double* x) HWY_ATTR {
    hn::StoreU(hn::Set(d, limit) * hn::Tanh(d, hn::LoadU(d, x) * hn::Set(d, 1 / limit)), d, x);
  };
  const Index rest = rows % lanes;
  for (Index i = 0; i < rows - rest; i += lanes) apply(values + i);
  if (rest == 0) return;
  std::array<double, hn::MaxLanes(decltype(d)())> last{};
  std::copy_n(values + rows - rest, rest, last.data());
  apply(last.data());
  std::copy_n(last.data(), rest, values + rows - rest);
}

}  // namespace lemmata::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lemmata::kernels {

HWY_EXPORT(blend_vectors);
HWY_EXPORT(saturate_vectors);

void blend(double* out, Index rows, const BlendTerm* terms, Index count, double limit) {
  HWY_DYNAMIC_DISPATCH(blend_vectors)(out, rows, terms, count, limit);
}

void saturate(double* values, Index rows, double limit) {
  HWY_DYNAMIC_DISPATCH(saturate_vectors)(values, rows, limit);
}

}  // namespace lemmata::kernels
#endif
