#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include <mpfr.h>

namespace lemmata {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// A closed interval with double ends: the fast scalar of the certified tier.
///
/// A result contains the exact value for every choice of points at which the operation is defined,
/// and `defined` says that this is all of them. An infinite end means no bound; the values
/// themselves are finite. Exact results stay exact. Only the correctly rounded operations of
/// IEEE 754 and MPFR are used.
struct Span {
  double low = 0;
  double high = 0;
  bool defined = true;

  Span() = default;
  Span(double x) : low(x), high(x) {}
  Span(double from, double to, bool everywhere = true) : low(from), high(to), defined(everywhere) {}

  static Span indeterminate() { return {-kInfinity, kInfinity, false}; }
  static Span pi() { return {0x1.921fb54442d18p+1, 0x1.921fb54442d19p+1}; }

  [[nodiscard]] bool contains_zero() const { return low <= 0 && high >= 0; }
  [[nodiscard]] bool is_point() const { return low == high; }
  [[nodiscard]] bool is_bounded() const { return low > -kInfinity && high < kInfinity; }
  [[nodiscard]] double width() const { return high - low; }
  [[nodiscard]] double magnitude() const { return std::max(-low, high); }
  [[nodiscard]] double midpoint() const { return std::clamp(low / 2 + high / 2, low, high); }
};

inline Span operator-(const Span& x) { return {-x.high, -x.low, x.defined}; }
Span operator+(const Span& x, const Span& y);
inline Span operator-(const Span& x, const Span& y) { return x + -y; }
Span operator*(const Span& x, const Span& y);
Span operator/(const Span& x, const Span& y);

Span abs(const Span& x);
Span min(const Span& x, const Span& y);
Span max(const Span& x, const Span& y);
Span hull(const Span& x, const Span& y);
Span floor(const Span& x);
Span sqrt(const Span& x);
Span log(const Span& x);
Span sin(const Span& x);
Span cos(const Span& x);

/// A negative base needs a whole exponent, and 0^0 is 1.
Span pow(const Span& base, const Span& exponent);

/// The identity function of [−1, 1], undefined elsewhere.
Span within_one(const Span& x);

using MpfrFunction = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);

/// The image under a function that is defined and monotone on all of `x`.
Span monotone_image(MpfrFunction function, const Span& x);

}  // namespace lemmata
