#include "lemmata/certify/span.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <numbers>

#include "lemmata/certify/tabulated.hpp"

namespace lemmata {
namespace {

constexpr double kLargest = std::numeric_limits<double>::max();

/// Below this size the error of a product or a quotient may itself underflow.
constexpr double kTiny = 0x1p-960;

// Both ends are worked out at once and without a branch, as the pair (low, −high), in which each
// lane is rounded down.
using Pair = double __attribute__((vector_size(16)));
using Bits = std::uint64_t __attribute__((vector_size(16)));

/// All ones in the lanes where something holds. GCC takes the lanes apart if they have 64 bits.
using Mask = std::uint32_t __attribute__((vector_size(16)));

Pair both(double x) { return Pair{x, x}; }
Pair ends_of(const Span& x) { return Pair{x.low, -x.high}; }
Span from_ends(Pair ends, bool defined) { return {ends[0], -ends[1], defined}; }
Pair size_of(Pair x) { return std::bit_cast<Pair>(std::bit_cast<Bits>(x) & (UINT64_MAX >> 1)); }
Mask below(Pair a, Pair b) { return std::bit_cast<Mask>(a < b); }
Mask negative(Pair x) { return below(x, both(0)); }
Mask positive(Pair x) { return below(both(0), x); }

Pair choose(Mask condition, Pair then, Pair otherwise) {
  return std::bit_cast<Pair>((condition & std::bit_cast<Mask>(then)) |
                             (~condition & std::bit_cast<Mask>(otherwise)));
}

Pair least(Pair a, Pair b) { return choose(below(a, b), a, b); }

Pair fused(Pair a, Pair b, Pair c) {
  return Pair{std::fma(a[0], b[0], c[0]), std::fma(a[1], b[1], c[1])};
}

/// The double below `x` where that is +∞ or `too_high`, which 0 and −∞ never are.
Pair step_down(Pair x, Mask too_high) {
  const Mask direction = positive(x) | std::bit_cast<Mask>(Bits{1, 1});  // −1 or 1, in 64 bits.
  const Mask step = direction & (too_high | below(both(kLargest), x));
  return std::bit_cast<Pair>(std::bit_cast<Bits>(x) + std::bit_cast<Bits>(step));
}

/// `rounded`, unless `nearest` is tiny or NaN.
Pair unless_tiny(Pair nearest, Pair rounded, Mask is_negative) {
  return choose(below(both(kTiny), size_of(nearest)), rounded,
                choose(is_negative, both(-2 * kTiny), both(0)));
}

// Each of these rounds to nearest, and then finds the sign of its error exactly.

/// Taking the larger term from the sum is exact, and rounding cannot make the other test true.
Pair add_down(Pair a, Pair b) {
  const Pair sum = a + b;
  return step_down(sum, below(b, sum - a) | below(a, sum - b));
}

/// For b ≥ 0. Zero times infinity is zero.
[[gnu::always_inline]] inline Pair multiply_down(Pair a, Pair b) {
  const Pair product = a * b;
  return unless_tiny(product, step_down(product, negative(fused(a, b, -product))),
                     negative(a) & positive(b));
}

/// For b > 0, and not both infinite.
Pair divide_down(Pair a, Pair b) {
  const Pair quotient = a / b;
  const Mask too_high = below(size_of(a), both(kTiny)) | negative(fused(-quotient, b, a));
  return unless_tiny(quotient, step_down(quotient, too_high),
                     negative(a) & below(b, both(kInfinity)));
}

/// The ends of the numbers with these ends, times those from `near` to `far`, which are at least 0.
[[gnu::always_inline]] inline Pair scaled(Pair ends, Pair near, Pair far) {
  return multiply_down(ends, choose(negative(ends), far, near));
}

Pair negated(Pair ends) { return Pair{ends[1], ends[0]}; }

/// The ends of [√low, √high], for 0 ≤ low ≤ high.
Pair roots_of(double low, double high) {
  const Pair x{low, high};
  const Pair root{std::sqrt(low), std::sqrt(high)};
  const Pair signs{1, -1};
  return step_down(signs * root,
                   positive(x) & (below(x, both(kTiny)) | positive(signs * fused(root, root, -x))));
}

/// Bisection asks for the same ends again and again, so the latest values are kept.
[[gnu::noinline]] Span value_by_mpfr(MpfrFunction function, double x) {
  struct Entry {
    MpfrFunction function = nullptr;
    double x = 0;
    Span value;
  };
  thread_local std::array<Entry, 1024> recent;
  const auto key = std::bit_cast<std::uint64_t>(x) ^ std::bit_cast<std::uintptr_t>(function);
  Entry& entry = recent[(key ^ key >> 32) * 0x9e3779b97f4a7c15 >> 54];
  if (entry.function == function && entry.x == x) return entry.value;

  MPFR_DECL_INIT(y, 53);
  mpfr_set_d(y, x, MPFR_RNDN);
  const bool inexact = function(y, y, MPFR_RNDD) != 0;
  const double low = mpfr_get_d(y, MPFR_RNDD);
  if (inexact) mpfr_nextabove(y);
  entry = {function, x, {low, mpfr_get_d(y, MPFR_RNDU)}};
  return entry.value;
}

Pair value_at(MpfrFunction function, double x) {
  const std::optional<Span> value = tabulated_value(function, x);
  return value ? ends_of(*value) : ends_of(value_by_mpfr(function, x));
}

/// A sine or cosine, whose peaks lie at (phase + 4k)·π/2 and troughs halfway between.
Span wave(MpfrFunction function, std::int64_t phase, const Span& x) {
  if (!(x.width() < 7)) return {-1, 1, x.defined};
  Span result = monotone_image(function, x);
  if (x.is_point()) return result;
  // Three roundings are under 2^−51. Doubles this close are under 2^56, so the counts fit.
  const Pair quarters = ends_of(x) * (2 * std::numbers::inv_pi);
  const Pair wider = quarters - size_of(quarters) * 0x1p-51;
  const auto first = static_cast<std::int64_t>(std::ceil(wider[0]));
  const auto last = static_cast<std::int64_t>(-std::ceil(wider[1]));
  for (std::int64_t quarter = first; quarter <= last; ++quarter) {
    if (((quarter - phase) & 3) == 0) result.high = 1;
    if (((quarter - phase) & 3) == 2) result.low = -1;
  }
  return result;
}

/// For ends that are at least 0.
Pair power_of(Pair ends, std::uint64_t exponent) {
  const Pair signs{1, -1};
  Pair result = exponent % 2 == 1 ? ends : signs;
  for (std::uint64_t rest = exponent / 2; rest > 0; rest /= 2) {
    ends = multiply_down(ends, size_of(ends));
    if (rest % 2 == 1) result = multiply_down(result, size_of(ends));
  }
  return result;
}

Span whole_power(const Span& base, std::uint64_t exponent) {
  const Pair ends = ends_of(exponent % 2 == 0 ? abs(base) : base);
  if (ends[0] >= 0) return from_ends(power_of(ends, exponent), base.defined);
  if (ends[1] >= 0) return -whole_power(-base, exponent);
  const auto up = [exponent](double end) { return -power_of(Pair{0, end}, exponent)[1]; };
  return {-up(ends[0]), up(ends[1]), base.defined};
}

}  // namespace

Span operator+(const Span& x, const Span& y) {
  return from_ends(add_down(ends_of(x), ends_of(y)), x.defined && y.defined);
}

Span operator*(const Span& x, const Span& y) {
  const bool defined = x.defined && y.defined;
  const Pair ends = ends_of(x);
  const Pair low = both(y.low);
  const Pair high = both(y.high);
  if ((y.low < 0) & (y.high > 0)) {
    return from_ends(least(scaled(negated(ends), both(0), -low), scaled(ends, both(0), high)),
                     defined);
  }
  const Mask flip = negative(low);
  return from_ends(
      scaled(choose(flip, negated(ends), ends), choose(flip, -high, low), choose(flip, -low, high)),
      defined);
}

Span operator/(const Span& x, const Span& y) {
  if (y.low > 0) {
    const Pair ends = ends_of(x);
    return from_ends(divide_down(ends, choose(negative(ends), both(y.low), both(y.high))),
                     x.defined && y.defined);
  }
  if (y.low == 0 && y.high > 0)
    return x * Span(divide_down(both(1), both(y.high))[0], kInfinity, false);
  if (y.low < 0 && y.high <= 0) return -x / -y;
  return Span::indeterminate();
}

Span abs(const Span& x) { return {std::max({0.0, x.low, -x.high}), x.magnitude(), x.defined}; }

Span min(const Span& x, const Span& y) {
  return {std::min(x.low, y.low), std::min(x.high, y.high), x.defined && y.defined};
}

Span max(const Span& x, const Span& y) { return -min(-x, -y); }

Span hull(const Span& x, const Span& y) {
  return {std::min(x.low, y.low), std::max(x.high, y.high), x.defined && y.defined};
}

Span floor(const Span& x) { return {std::floor(x.low), std::floor(x.high), x.defined}; }

Span sqrt(const Span& x) {
  if (x.high < 0) return Span::indeterminate();
  return from_ends(roots_of(std::max(x.low, 0.0), x.high), x.defined && x.low >= 0);
}

Span log(const Span& x) {
  if (x.high <= 0) return Span::indeterminate();
  return monotone_image(mpfr_log, {std::max(x.low, 0.0), x.high, x.defined && x.low > 0});
}

Span sin(const Span& x) { return wave(mpfr_sin, 1, x); }

Span cos(const Span& x) { return wave(mpfr_cos, 0, x); }

Span pow(const Span& base, const Span& exponent) {
  const double n = exponent.low;
  if (exponent.is_point() && n == std::floor(n) && std::abs(n) < 0x1p53) {
    Span result = whole_power(n < 0 ? 1 / base : base, static_cast<std::uint64_t>(std::abs(n)));
    result.defined &= exponent.defined;
    return result;
  }
  if (base.low < 0 && std::ceil(n) <= exponent.high) return Span::indeterminate();
  Span result =
      base.high == 0 ? Span(0, n > 0 ? 0 : 1) : monotone_image(mpfr_exp, exponent * log(base));
  result.defined = base.defined && exponent.defined && (base.low > 0 || (base.low == 0 && n >= 0));
  return result;
}

Span within_one(const Span& x) {
  return {std::clamp(x.low, -1.0, 1.0), std::clamp(x.high, -1.0, 1.0),
          x.defined && x.magnitude() <= 1};
}

Span monotone_image(MpfrFunction function, const Span& x) {
  return from_ends(least(value_at(function, x.low), value_at(function, x.high)), x.defined);
}

}  // namespace lemmata
