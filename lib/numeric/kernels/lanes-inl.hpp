// Small matrices side by side, one in each vector lane. Highway includes this once for each target.

#if defined(LEMMATA_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LEMMATA_LANES_INL
#undef LEMMATA_LANES_INL
#else
#define LEMMATA_LANES_INL
#endif

#include <algorithm>

// clang-format off
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

#include "lemmata/coopts/kernels/posteriors.hpp"

HWY_BEFORE_NAMESPACE();
namespace lemmata::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, Posteriors::kGroup>;
using Vec = hn::Vec<Tag>;
inline constexpr Index kLanes = hn::MaxLanes(Tag());

HWY_INLINE Vec all(double x) { return hn::Set(Tag(), x); }

/// One part of the samplers of some lanes. `Size` is d, or 0 if that is known only at run time.
/// Only d = 4 is fixed: it is that of the hard family, on which the catalogue spends most time.
template <Index Size>
struct Lanes {
  double* data;
  Index run_time_size;

  Lanes(const Posteriors& samplers, Index first, Posteriors::Part which)
      : data(samplers.part(first, which)), run_time_size(samplers.d) {}

  [[nodiscard]] Index d() const { return Size > 0 ? Size : run_time_size; }
  [[nodiscard]] double* at(Index i, Index j) const {
    return data + (i + j * d()) * Posteriors::kGroup;
  }
  HWY_INLINE Vec operator()(Index i, Index j) const { return hn::LoadU(Tag(), at(i, j)); }
  HWY_INLINE void set(Index i, Index j, Vec value) const { hn::StoreU(value, Tag(), at(i, j)); }

  /// Sets entries (i, j) and (j, i) to Σₖ term(i, j, k).
  template <class Term>
  HWY_INLINE void set_symmetric(const Term& term) const {
    for (Index j = 0; j < d(); ++j) {
      for (Index i = 0; i <= j; ++i) {
        Vec sum = term(i, j, 0);
        for (Index k = 1; k < d(); ++k) sum += term(i, j, k);
        set(i, j, sum);
        set(j, i, sum);
      }
    }
  }

  /// Eight entries share a logarithm, which is safe for entries within 10^±38.
  [[nodiscard]] HWY_INLINE Vec log_of_diagonal() const {
    Vec sum = all(0);
    for (Index first = 0; first < d(); first += 8) {
      Vec product = all(1);
      for (Index i = first; i < std::min(first + 8, d()); ++i) product *= (*this)(i, i);
      sum += hn::Log(Tag(), product);
    }
    return sum;
  }
};

}  // namespace lemmata::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
