// What the kernels on batches share. Highway includes this once for each target.
//
// So that every target gives the same bits, no kernel fuses a product into a sum, and Min and Max
// meet a NaN only in lanes whose result is thrown away.

#if defined(LEMMATA_BATCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LEMMATA_BATCH_INL
#undef LEMMATA_BATCH_INL
#else
#define LEMMATA_BATCH_INL
#endif

#include <hwy/highway.h>

#include "lemmata/certify/span_batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace lemmata::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, kBatchSize>;
using Vec = hn::Vec<Tag>;
using Mask = decltype(hn::FirstN(Tag(), 0));

HWY_INLINE int vector_width() { return static_cast<int>(hn::Lanes(Tag())); }
HWY_INLINE Vec all(double x) { return hn::Set(Tag(), x); }
HWY_INLINE Vec load(const LaneRow& row, int at) { return hn::Load(Tag(), row.data() + at); }
HWY_INLINE void store(Vec x, LaneRow& row, int at) { hn::Store(x, Tag(), row.data() + at); }

HWY_INLINE LaneSet lanes_of(Mask mask, int at) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(Tag(), mask, bits.data());
  return LaneSet{bits[0]} << at;
}

HWY_INLINE Mask mask_of(LaneSet lanes, int at) {
  const std::array<std::uint8_t, 8> bits{
      static_cast<std::uint8_t>(lanes >> at & ((1U << vector_width()) - 1))};
  return hn::LoadMaskBits(Tag(), bits.data());
}

HWY_INLINE Mask is_finite(Vec x) { return hn::Abs(x) < all(kInfinity); }

/// At least the gap to the next double, and 2^−1000.
HWY_INLINE Vec gap_at(Vec x) { return hn::Abs(x) * all(0x1p-52) + all(0x1p-1000); }
/// Bounds on the exact result of the one operation that was rounded to `x`.
HWY_INLINE Vec below(Vec x) { return x - gap_at(x); }
HWY_INLINE Vec above(Vec x) { return x + gap_at(x); }

/// `ends(at, low, high)` sets the ends of one vector, but for their last rounding, and returns the
/// lanes in which the operation is defined and these ends are right. The others, and those that
/// overflow, are returned, for Span to do.
template <class Ends>
HWY_INLINE LaneSet enclose_lanes(SpanBatch& out, const Ends& ends) {
  LaneSet left = 0;
  for (int at = 0; at < kBatchSize; at += vector_width()) {
    Vec low = all(0);
    Vec high = all(0);
    const Mask covered = ends(at, low, high);
    store(below(low), out.low, at);
    store(above(high), out.high, at);
    left |= lanes_of(hn::Not(hn::And(covered, is_finite(high - low))), at);
  }
  return left;
}

}  // namespace lemmata::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
