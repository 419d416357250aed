// The arithmetic of SpanBatch. batch_functions.cpp has the elementary functions.

#include "lemmata/certify/span_batch.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lemmata/certify/span_batch.cpp"
#include <hwy/foreach_target.h>
#include "lemmata/certify/batch-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lemmata::HWY_NAMESPACE {

void negate_lanes(SpanBatch& out, const SpanBatch& x) {
  for (int at = 0; at < kBatchSize; at += vector_width()) {
    store(hn::Neg(load(x.high, at)), out.low, at);
    store(hn::Neg(load(x.low, at)), out.high, at);
  }
}

LaneSet add_lanes(SpanBatch& out, const SpanBatch& x, const SpanBatch& y) {
  return enclose_lanes(out, [&](int at, Vec& low, Vec& high) HWY_ATTR {
    low = load(x.low, at) + load(y.low, at);
    high = load(x.high, at) + load(y.high, at);
    return low <= high;
  });
}

LaneSet subtract_lanes(SpanBatch& out, const SpanBatch& x, const SpanBatch& y) {
  return enclose_lanes(out, [&](int at, Vec& low, Vec& high) HWY_ATTR {
    low = load(x.low, at) - load(y.high, at);
    high = load(x.high, at) - load(y.low, at);
    return low <= high;
  });
}

/// The least and the greatest of four numbers, in the lanes where all are finite.
HWY_INLINE Mask extremes(Vec a, Vec b, Vec c, Vec d, Vec& low, Vec& high) {
  low = hn::Min(hn::Min(a, b), hn::Min(c, d));
  high = hn::Max(hn::Max(a, b), hn::Max(c, d));
  return is_finite((a + b) + (c + d));
}

LaneSet multiply_lanes(SpanBatch& out, const SpanBatch& x, const SpanBatch& y) {
  return enclose_lanes(out, [&](int at, Vec& low, Vec& high) HWY_ATTR {
    const Vec a = load(x.low, at);
    const Vec b = load(x.high, at);
    const Vec c = load(y.low, at);
    const Vec d = load(y.high, at);
    return extremes(a * c, a * d, b * c, b * d, low, high);
  });
}

LaneSet divide_lanes(SpanBatch& out, const SpanBatch& x, const SpanBatch& y) {
  return enclose_lanes(out, [&](int at, Vec& low, Vec& high) HWY_ATTR {
    const Vec a = load(x.low, at);
    const Vec b = load(x.high, at);
    const Vec c = load(y.low, at);
    const Vec d = load(y.high, at);
    return hn::And(hn::Or(c > all(0), d < all(0)), extremes(a / c, a / d, b / c, b / d, low, high));
  });
}

LaneSet root_lanes(SpanBatch& out, const SpanBatch& x) {
  return enclose_lanes(out, [&](int at, Vec& low, Vec& high) HWY_ATTR {
    low = hn::Sqrt(hn::Abs(load(x.low, at)));
    high = hn::Sqrt(hn::Abs(load(x.high, at)));
    return load(x.low, at) > all(0);
  });
}

/// For n from 1 to 64. Its n − 1 products err by less than n·2^−52 of the result.
LaneSet power_lanes(SpanBatch& out, const SpanBatch& x, int n) {
  return enclose_lanes(out, [&](int at, Vec& low, Vec& high) HWY_ATTR {
    const Vec from = load(x.low, at);
    const Vec to = load(x.high, at);
    const Vec least = n % 2 == 0 ? hn::Max(all(0), hn::Max(from, hn::Neg(to))) : from;
    const Vec most = n % 2 == 0 ? hn::Max(hn::Neg(from), to) : to;
    low = least;
    high = most;
    for (int k = 1; k < n; ++k) {
      low *= least;
      high *= most;
    }
    low -= hn::Abs(low) * all(n * 0x1p-52);
    high += hn::Abs(high) * all(n * 0x1p-52);
    return is_finite(to - from);
  });
}

}  // namespace lemmata::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lemmata {

HWY_EXPORT(negate_lanes);
HWY_EXPORT(add_lanes);
HWY_EXPORT(subtract_lanes);
HWY_EXPORT(multiply_lanes);
HWY_EXPORT(divide_lanes);
HWY_EXPORT(root_lanes);
HWY_EXPORT(power_lanes);

// NOLINTBEGIN(*-member-init): the kernels fill each result.

SpanBatch operator-(const SpanBatch& x) {
  SpanBatch out;
  out.defined = x.defined;
  HWY_DYNAMIC_DISPATCH(negate_lanes)(out, x);
  return out;
}

SpanBatch operator+(const SpanBatch& x, const SpanBatch& y) {
  SpanBatch out;
  out.defined = x.defined & y.defined;
  out.set_each(HWY_DYNAMIC_DISPATCH(add_lanes)(out, x, y), [&](int k) { return x[k] + y[k]; });
  return out;
}

SpanBatch operator-(const SpanBatch& x, const SpanBatch& y) {
  SpanBatch out;
  out.defined = x.defined & y.defined;
  out.set_each(HWY_DYNAMIC_DISPATCH(subtract_lanes)(out, x, y), [&](int k) { return x[k] - y[k]; });
  return out;
}

SpanBatch operator*(const SpanBatch& x, const SpanBatch& y) {
  SpanBatch out;
  out.defined = x.defined & y.defined;
  out.set_each(HWY_DYNAMIC_DISPATCH(multiply_lanes)(out, x, y), [&](int k) { return x[k] * y[k]; });
  return out;
}

SpanBatch operator/(const SpanBatch& x, const SpanBatch& y) {
  SpanBatch out;
  out.defined = x.defined & y.defined;
  out.set_each(HWY_DYNAMIC_DISPATCH(divide_lanes)(out, x, y), [&](int k) { return x[k] / y[k]; });
  return out;
}

SpanBatch sqrt(const SpanBatch& x) {
  SpanBatch out;
  out.defined = x.defined;
  out.set_each(HWY_DYNAMIC_DISPATCH(root_lanes)(out, x), [&](int k) { return sqrt(x[k]); });
  return out;
}

SpanBatch pow(const SpanBatch& base, const Span& exponent) {
  constexpr double kHighestPower = 64;
  const double n = exponent.low;
  const bool is_whole = exponent.is_point() && exponent.defined && n == std::floor(n);
  SpanBatch out;
  LaneSet left = 0;
  if (is_whole && n != 0 && std::abs(n) <= kHighestPower) {
    const SpanBatch x = n < 0 ? SpanBatch::all(1) / base : base;
    out.defined = x.defined;
    left = HWY_DYNAMIC_DISPATCH(power_lanes)(out, x, static_cast<int>(std::abs(n)));
  } else {
    out = exp(SpanBatch::all(exponent) * log(base));
    left = kAllLanes & ~out.defined;
  }
  out.set_each(left, [&](int k) { return pow(base[k], exponent); });
  return out;
}

// NOLINTEND(*-member-init)

}  // namespace lemmata
#endif
