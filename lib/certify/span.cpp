#include "lemmata/certify/span.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace lemmata {
namespace {

constexpr double kLargest = std::numeric_limits<double>::max();

/// Below this size the error of a product or a quotient may itself underflow.
constexpr double kTiny = 0x1p-960;

/// The double below a finite `x` other than 0, if `inexact`.
double step_down(double x, bool inexact) {
  const std::int64_t step = x > 0 ? -1 : 1;
  return std::bit_cast<double>(std::bit_cast<std::int64_t>(x) + (inexact ? step : 0));
}

// Each of these rounds to nearest, and then finds the sign of its error exactly.

double add_down(double a, double b) {
  const double sum = a + b;
  if (std::isinf(sum)) return std::min(sum, kLargest);
  const bool a_leads = std::abs(a) >= std::abs(b);
  return step_down(sum, (a_leads ? b - (sum - a) : a - (sum - b)) < 0);
}

double multiply_down(double a, double b) {
  if (a == 0 || b == 0) return 0;
  const double product = a * b;
  if (std::isinf(product)) return std::min(product, kLargest);
  if (std::abs(product) < kTiny) return (a > 0) == (b > 0) ? 0 : -2 * kTiny;
  return step_down(product, std::fma(a, b, -product) < 0);
}

double multiply_up(double a, double b) { return -multiply_down(-a, b); }

/// For b > 0, and not both infinite.
double divide_down(double a, double b) {
  if (a == 0 || std::isinf(b)) return 0;
  const double quotient = a / b;
  if (std::isinf(quotient)) return std::min(quotient, kLargest);
  if (std::abs(quotient) < kTiny) return a > 0 ? 0 : -2 * kTiny;
  return step_down(quotient, std::abs(a) < kTiny || std::fma(-quotient, b, a) < 0);
}

Span root_of(double x) {
  if (x == 0 || std::isinf(x)) return x;
  const double root = std::sqrt(x);
  const double excess = std::fma(root, root, -x);
  return {step_down(root, x < kTiny || excess > 0), -step_down(-root, x < kTiny || excess < 0)};
}

/// Bisection asks for the same ends again and again, so the latest values are kept.
Span value_at(MpfrFunction function, double x) {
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

/// A sine or cosine, whose peaks lie at (phase + 2k)π and troughs halfway between.
Span wave(MpfrFunction function, double phase, const Span& x) {
  if (!(x.width() < 7)) return {-1, 1, x.defined};
  Span result = monotone_image(function, x);
  if (x.is_point()) return result;
  const auto meets = [&x](double offset) {
    const Span turns = (x / Span::pi() - offset) * 0.5;
    return std::ceil(turns.low) <= turns.high;
  };
  if (meets(phase)) result.high = 1;
  if (meets(phase + 1)) result.low = -1;
  return result;
}

Span whole_power(const Span& base, std::uint64_t exponent) {
  const auto of_end = [exponent](double end) {
    Span result = 1;
    Span factor(std::min(std::abs(end), kLargest), std::abs(end));
    for (std::uint64_t rest = exponent; rest > 0; rest /= 2) {
      if (rest % 2 == 1) result = result * factor;
      if (rest > 1) factor = factor * factor;
    }
    return end < 0 ? -result : result;
  };
  const Span x = exponent % 2 == 0 ? abs(base) : base;
  return {of_end(x.low).low, of_end(x.high).high, x.defined};
}

}  // namespace

Span operator+(const Span& x, const Span& y) {
  return {add_down(x.low, y.low), -add_down(-x.high, -y.high), x.defined && y.defined};
}

Span operator*(const Span& x, const Span& y) {
  const bool defined = x.defined && y.defined;
  if (x.low >= 0) {
    return {multiply_down(y.low >= 0 ? x.low : x.high, y.low),
            multiply_up(y.high >= 0 ? x.high : x.low, y.high), defined};
  }
  if (x.high <= 0) return -(-x * y);
  if (y.low >= 0 || y.high <= 0) return y * x;
  return {std::min(multiply_down(x.low, y.high), multiply_down(x.high, y.low)),
          std::max(multiply_up(x.low, y.low), multiply_up(x.high, y.high)), defined};
}

Span operator/(const Span& x, const Span& y) {
  if (y.low > 0) {
    return {divide_down(x.low, x.low >= 0 ? y.high : y.low),
            -divide_down(-x.high, x.high >= 0 ? y.low : y.high), x.defined && y.defined};
  }
  if (y.low == 0 && y.high > 0) return x * Span(divide_down(1, y.high), kInfinity, false);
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
  return {root_of(std::max(x.low, 0.0)).low, root_of(x.high).high, x.defined && x.low >= 0};
}

Span log(const Span& x) {
  if (x.high <= 0) return Span::indeterminate();
  return monotone_image(mpfr_log, {std::max(x.low, 0.0), x.high, x.defined && x.low > 0});
}

Span sin(const Span& x) { return wave(mpfr_sin, 0.5, x); }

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
  Span result = hull(value_at(function, x.low), value_at(function, x.high));
  result.defined = x.defined;
  return result;
}

}  // namespace lemmata
