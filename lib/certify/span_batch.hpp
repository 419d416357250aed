#pragma once

#include <array>
#include <cstdint>

#include "lemmata/certify/span.hpp"

namespace lemmata {

/// Boxes are enclosed this many at a time, whatever the width of the processor's vectors.
inline constexpr int kBatchSize = 8;

/// A number for each lane.
struct alignas(64) LaneRow : std::array<double, kBatchSize> {};

/// One bit for each lane.
using LaneSet = std::uint32_t;
inline constexpr LaneSet kAllLanes = (1U << kBatchSize) - 1;
constexpr bool has_lane(LaneSet lanes, int lane) { return (lanes >> lane & 1) != 0; }

/// Spans side by side, one in each vector lane. Each keeps Span's promise, except that exact
/// results do not stay exact: an end moves outward by a bound on its error, which
/// docs/intervals.md derives. A lane depends neither on the others nor on the instruction set.
struct SpanBatch {
  LaneRow low;
  LaneRow high;
  LaneSet defined;

  static SpanBatch all(const Span& x) {
    SpanBatch batch;  // NOLINT(*-member-init)
    batch.low.fill(x.low);
    batch.high.fill(x.high);
    batch.defined = x.defined ? kAllLanes : 0;
    return batch;
  }

  Span operator[](int lane) const { return {low[lane], high[lane], has_lane(defined, lane)}; }
  void set(int lane, const Span& x) {
    low[lane] = x.low;
    high[lane] = x.high;
    defined = (defined & ~(1U << lane)) | (x.defined ? 1U << lane : 0);
  }
  /// Sets each of these lanes to `value(lane)`.
  template <class Value>
  void set_each(LaneSet lanes, const Value& value) {
    for (int lane = 0; lanes >> lane != 0; ++lane) {
      if (has_lane(lanes, lane)) set(lane, value(lane));
    }
  }
};

SpanBatch operator-(const SpanBatch& x);
SpanBatch operator+(const SpanBatch& x, const SpanBatch& y);
SpanBatch operator-(const SpanBatch& x, const SpanBatch& y);
SpanBatch operator*(const SpanBatch& x, const SpanBatch& y);
SpanBatch operator/(const SpanBatch& x, const SpanBatch& y);
SpanBatch pow(const SpanBatch& base, const Span& exponent);
SpanBatch sqrt(const SpanBatch& x);

SpanBatch exp(const SpanBatch& x);
SpanBatch log(const SpanBatch& x);
SpanBatch sin(const SpanBatch& x);
SpanBatch cos(const SpanBatch& x);
SpanBatch atan(const SpanBatch& x);

}  // namespace lemmata
