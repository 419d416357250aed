// The elementary functions of SpanBatch: an argument is reduced, and Taylor's series is summed by
// Horner's rule. docs/intervals.md derives the error bounds.

#include <bit>
#include <numbers>

#include "lemmata/certify/span_batch.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lemmata/certify/batch_functions.cpp"
#include <hwy/foreach_target.h>
#include "lemmata/certify/batch-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lemmata::HWY_NAMESPACE {

using Words = hn::RebindToUnsigned<Tag>;

/// 32 times the unit roundoff.
constexpr double kSeriesError = 0x1p-48;
/// A sum with it is rounded to a whole number, which its last bits then hold.
constexpr double kShift = 0x1.8p52;
constexpr int kMantissaBits = 52;
constexpr int kExponentBias = 1023;

/// The numbers sign^k/(first + step·k), or with the factorial of that. Each is rounded once, since
/// the factorials up to 22! are doubles.
template <int kTerms>
constexpr std::array<double, kTerms> series(double sign, int first, int step, bool factorial) {
  std::array<double, kTerms> coefficients{};
  for (int k = 0; k < kTerms; ++k) {
    double divisor = std::max(1, first + step * k);
    for (int j = 2; factorial && j < first + step * k; ++j) divisor *= j;
    coefficients[k] = (k % 2 == 0 ? 1 : sign) / divisor;
  }
  return coefficients;
}

constexpr auto kExpSeries = series<14>(1, 0, 1, true);
constexpr auto kAtanhSeries = series<11>(1, 1, 2, false);
constexpr auto kAtanSeries = series<20>(-1, 1, 2, false);
constexpr auto kSineSeries = series<11>(-1, 1, 2, true);

template <std::size_t kTerms>
HWY_INLINE Vec horner(const std::array<double, kTerms>& coefficients, Vec x) {
  Vec sum = all(coefficients.back());
#pragma GCC unroll 20
  for (std::size_t k = kTerms - 1; k > 0; --k) sum = sum * x + all(coefficients[k - 1]);
  return sum;
}

HWY_INLINE Vec nearest_whole(Vec x) { return (x + all(kShift)) - all(kShift); }

// Each of these returns the function at x, and sets `error` to a bound on how far off that is.

HWY_INLINE Vec exp_near(Vec x, Vec& error) {
  const Vec k = nearest_whole(x * all(std::numbers::log2e));
  const Vec r = (x - k * all(0x1.62e42fefa38p-1)) - k * all(0x1.ef35793c7673p-45);
  const auto scale =
      hn::ShiftLeft<kMantissaBits>(hn::BitCast(Words(), k + all(kShift + kExponentBias)));
  const Vec value = horner(kExpSeries, r) * hn::BitCast(Tag(), scale);
  error = value * all(kSeriesError);
  return value;
}

HWY_INLINE Vec log_near(Vec x, Vec& error) {
  // x = 2^k·m, with m from √½ to √2.
  const auto bits = [](Vec y) HWY_ATTR { return hn::BitCast(Words(), y); };
  const auto biased =
      hn::ShiftRight<kMantissaBits>(bits(x) - bits(all(std::numbers::sqrt2 / 2)) + bits(all(1)));
  const Vec m = hn::BitCast(Tag(), bits(x) - hn::ShiftLeft<kMantissaBits>(biased) + bits(all(1)));
  const Vec k = hn::BitCast(Tag(), bits(all(kShift)) + biased) - all(kShift + kExponentBias);
  const Vec s = (m - all(1)) / (m + all(1));
  const Vec whole = k * all(std::numbers::ln2);
  const Vec part = (s + s) * horner(kAtanhSeries, s * s);
  error = (hn::Abs(whole) + hn::Abs(part)) * all(kSeriesError);
  return whole + part;
}

HWY_INLINE Vec atan_near(Vec x, Vec& error) {
  const Vec y = hn::Abs(x);
  const auto pick = [y](Vec small, Vec middle, Vec large) HWY_ATTR {
    return hn::IfThenElse(y < all(0.4142), small, hn::IfThenElse(y < all(2.4142), middle, large));
  };
  const Vec base = pick(all(0), all(std::numbers::pi / 4), all(std::numbers::pi / 2));
  const Vec t = pick(y, y - all(1), all(-1)) / pick(all(1), y + all(1), y);
  error = (base + hn::Abs(t)) * all(kSeriesError);
  return hn::CopySign(base + t * horner(kAtanSeries, t * t), x);
}

/// Of sin(x + quarters·π/2), which is monotone on piece k, from (k − ½)π to (k + ½)π. It rises if
/// `sign` is 1.
HWY_INLINE Vec sine_near(Vec x, double quarters, Vec& error, Vec& k, Vec& sign) {
  k = nearest_whole(x * all(std::numbers::inv_pi) + all(quarters / 2));
  const Vec count = (k + k) - all(quarters);
  const Vec r = (x - count * all(0x1.921fb54443p+0)) - count * all(-0x1.73dcb3b399d74p-43);
  const Vec half = k * all(0.5);
  sign = hn::IfThenElse(nearest_whole(half) == half, all(1), all(-1));
  error = hn::Abs(r) * all(kSeriesError) + hn::Abs(count) * all(0x1p-88);
  return sign * r * horner(kSineSeries, r * r);
}

/// For a function that rises, on arguments from `least` to `most`.
template <Vec (*kNear)(Vec, Vec&)>
HWY_INLINE LaneSet rising_lanes(SpanBatch& out, const SpanBatch& x, double least, double most) {
  return enclose_lanes(out, [&](int at, Vec& low, Vec& high) HWY_ATTR {
    Vec error = all(0);
    low = kNear(load(x.low, at), error);
    low -= error;
    high = kNear(load(x.high, at), error);
    high += error;
    return hn::And(load(x.low, at) >= all(least), load(x.high, at) <= all(most));
  });
}

LaneSet exp_lanes(SpanBatch& out, const SpanBatch& x) {
  return rising_lanes<exp_near>(out, x, -600, 700);
}

LaneSet log_lanes(SpanBatch& out, const SpanBatch& x) {
  return rising_lanes<log_near>(out, x, 0x1p-1000, 0x1p1000);
}

LaneSet atan_lanes(SpanBatch& out, const SpanBatch& x) {
  return rising_lanes<atan_near>(out, x, -0x1p1000, 0x1p1000);
}

LaneSet sine_lanes(SpanBatch& out, const SpanBatch& x, double quarters) {
  return enclose_lanes(out, [&](int at, Vec& low, Vec& high) HWY_ATTR {
    Vec error = all(0);
    Vec first = all(0);
    Vec last = all(0);
    Vec sign = all(0);
    const Vec right = sine_near(load(x.high, at), quarters, error, last, sign);
    low = right - error;
    high = right + error;
    const Vec left = sine_near(load(x.low, at), quarters, error, first, sign);
    // A peak ends a rising piece, and a trough a falling one.
    const Vec turns = last - first;
    const auto reaches = [&](double peak)
                             HWY_ATTR { return hn::Or(turns > all(1), turns * sign == all(peak)); };
    low = hn::IfThenElse(reaches(-1), all(-1), hn::Min(low, left - error));
    high = hn::IfThenElse(reaches(1), all(1), hn::Max(high, left + error));
    return hn::And(load(x.low, at) >= all(-3000), load(x.high, at) <= all(3000));
  });
}

}  // namespace lemmata::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lemmata {

HWY_EXPORT(exp_lanes);
HWY_EXPORT(log_lanes);
HWY_EXPORT(atan_lanes);
HWY_EXPORT(sine_lanes);

// NOLINTBEGIN(*-member-init): the kernels fill each result.

SpanBatch exp(const SpanBatch& x) {
  SpanBatch out;
  out.defined = x.defined;
  out.set_each(HWY_DYNAMIC_DISPATCH(exp_lanes)(out, x),
               [&](int k) { return monotone_image(mpfr_exp, x[k]); });
  return out;
}

SpanBatch log(const SpanBatch& x) {
  SpanBatch out;
  out.defined = x.defined;
  out.set_each(HWY_DYNAMIC_DISPATCH(log_lanes)(out, x), [&](int k) { return log(x[k]); });
  return out;
}

SpanBatch atan(const SpanBatch& x) {
  SpanBatch out;
  out.defined = x.defined;
  out.set_each(HWY_DYNAMIC_DISPATCH(atan_lanes)(out, x),
               [&](int k) { return monotone_image(mpfr_atan, x[k]); });
  return out;
}

SpanBatch sin(const SpanBatch& x) {
  SpanBatch out;
  out.defined = x.defined;
  out.set_each(HWY_DYNAMIC_DISPATCH(sine_lanes)(out, x, 0), [&](int k) { return sin(x[k]); });
  return out;
}

SpanBatch cos(const SpanBatch& x) {
  SpanBatch out;
  out.defined = x.defined;
  out.set_each(HWY_DYNAMIC_DISPATCH(sine_lanes)(out, x, 1), [&](int k) { return cos(x[k]); });
  return out;
}

// NOLINTEND(*-member-init)

}  // namespace lemmata
#endif
