#include "lemmata/certify/tabulated.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "lemmata/numeric/real.hpp"

namespace lemmata {
namespace {

/// The real number head + tail, give or take `error`.
struct Estimate {
  double head;
  double tail = 0;
  double error = 0;
};

/// Knuth's sum: exact, and the head is the rounded sum.
Estimate exact_sum(double a, double b) {
  const double sum = a + b;
  const double share_of_b = sum - a;
  return {sum, (a - (sum - share_of_b)) + (b - share_of_b)};
}

Estimate operator-(const Estimate& x) { return {-x.head, -x.tail, x.error}; }

Estimate operator+(const Estimate& x, const Estimate& y) {
  const Estimate sum = exact_sum(x.head, y.head);
  const double rounding = 0x1p-51 * (abs(sum.tail) + abs(x.tail) + abs(y.tail));
  return {sum.head, sum.tail + (x.tail + y.tail), x.error + y.error + rounding};
}

/// The nearest integer, for |x| < 2^51.
double nearest_integer(double x) {
  constexpr double kShift = 0x1.8p52;
  return (x + kShift) - kShift;
}

/// A constant in two parts, which miss it by under 2^−92. The head has at most 42 bits.
struct Constant {
  double head;
  double tail;

  /// For a whole number of size at most 2^11. The product with the head is exact.
  [[nodiscard]] Estimate times(double count) const {
    return {count * head, count * tail, abs(count) * 0x1p-90};
  }
};

constexpr Constant kLogTwo{0x1.62e42fefa38p-1, 0x1.ef35793c7673p-45};
constexpr Constant kHalfPi{0x1.921fb54443p+0, -0x1.73dcb3b399d74p-43};

/// Taylor's coefficient c_k about `a` for k ≥ 1, given c_(k−1) and c_(k−2).
using Recurrence = Real (*)(const Real& a, int k, const Real& last, const Real& before);

/// A function near the multiples of 1/128 in [−2, 2], as Taylor polynomials that are made when
/// first needed. Where it is used, |f⁽ᵏ⁾|/k! must be at most 2 for k from 1 to 9.
class Table {
 public:
  Table(MpfrFunction function, Recurrence next)
      : function_(function), next_(next), pieces_(4 * kPiecesPerUnit + 1) {}

  /// For |x.head| ≤ 2, |x.tail| ≤ 2^−28 and x.error ≤ 2^−70.
  [[gnu::always_inline]] Estimate at(const Estimate& x) {
    const double steps = nearest_integer(x.head * kPiecesPerUnit);
    const double centre = steps / kPiecesPerUnit;
    std::optional<Piece>& piece = pieces_[static_cast<int>(steps) + 2 * kPiecesPerUnit];
    if (!piece) piece = expand(centre);
    const auto& [c, value_tail, slope_tail] = *piece;

    const Estimate offset = exact_sum(x.head - centre, x.tail);
    const double r = offset.head;
    const double r2 = r * r;
    const double curve =
        c[2] + (r * (c[3] + r * c[4]) + r2 * r * ((c[5] + r * c[6]) + r2 * (c[7] + r * c[8])));
    const double linear = c[1] * r;
    const Estimate sum = exact_sum(c[0], linear);
    const double small = (std::fma(c[1], r, -linear) + value_tail) +
                         (slope_tail * r + c[1] * offset.tail) + sum.tail;
    return {sum.head, small + r2 * curve,
            0x1p-48 * r2 + 0x1p-98 * (abs(c[0]) + abs(r)) + 4 * x.error};
  }

 private:
  static constexpr int kPiecesPerUnit = 128;
  static constexpr int kDegree = 8;

  struct Piece {
    std::array<double, kDegree + 1> coefficients;
    double value_tail;  // What rounding took from the first two coefficients.
    double slope_tail;
  };

  [[gnu::noinline]] Piece expand(double centre) const {
    const Precision precision(192);
    const Real a = centre;
    std::array<Real, kDegree + 1> c;
    function_(c[0].backend().data(), a.backend().data(), MPFR_RNDN);
    for (int k = 1; k <= kDegree; ++k) c[k] = next_(a, k, c[k - 1], c[max(k - 2, 0)]);
    Piece piece{};
    std::ranges::transform(c, piece.coefficients.begin(), to_double<Real>);
    piece.value_tail = to_double<Real>(c[0] - piece.coefficients[0]);
    piece.slope_tail = to_double<Real>(c[1] - piece.coefficients[1]);
    return piece;
  }

  MpfrFunction function_;
  Recurrence next_;
  std::vector<std::optional<Piece>> pieces_;
};

// Each recurrence comes from the function's differential equation.

Real exp_series(const Real& /*a*/, int k, const Real& last, const Real& /*before*/) {
  return last / k;
}

Real log_series(const Real& a, int k, const Real& last, const Real& /*before*/) {
  return k == 1 ? 1 / a : last * (1 - k) / (k * a);
}

Real sin_series(const Real& a, int k, const Real& /*last*/, const Real& before) {
  return k == 1 ? cos(a) : before / (k * (1 - k));
}

Real cos_series(const Real& a, int k, const Real& last, const Real& before) {
  return k == 1 ? -sin(a) : sin_series(a, k, last, before);
}

Real atan_series(const Real& a, int k, const Real& last, const Real& before) {
  return (k == 1 ? Real(1) : 2 * a * (1 - k) * last + (2 - k) * before) / (k * (1 + a * a));
}

Real erf_series(const Real& a, int k, const Real& last, const Real& before) {
  if (k == 1) return 2 * exp(-a * a) / sqrt(pi<Real>());
  return 2 * (a * (k - 1) * last + (k - 2) * before) / (k * (1 - k));
}

/// The doubles on either side of the estimate, times a power of two that keeps them normal.
[[gnu::always_inline]] inline std::optional<Span> neighbours(const Estimate& x, double scale = 1) {
  constexpr double kUnderflow = 0x1p-900;
  const Estimate rounded = exact_sum(x.head, x.tail);
  if (!(abs(rounded.tail) > x.error + kUnderflow)) return std::nullopt;
  const auto bits = std::bit_cast<std::int64_t>(scale * rounded.head);
  // The next double toward 0 if the head and the tail differ in sign, and else the next away.
  const auto other =
      std::bit_cast<double>(bits + ((bits ^ std::bit_cast<std::int64_t>(rounded.tail)) >> 63 | 1));
  return Span(min(scale * rounded.head, other), max(scale * rounded.head, other));
}

/// x − count·period. The heads' difference is exact if count·period is the multiple nearest x.
Estimate reduced(double x, double count, const Constant& period) {
  const Estimate multiple = period.times(count);
  return {x - multiple.head, -multiple.tail, multiple.error};
}

constexpr int kExponentBias = 1023;
constexpr int kMantissaBits = 52;

double power_of_two(std::int64_t exponent) {
  return std::bit_cast<double>((exponent + kExponentBias) << kMantissaBits);
}

std::optional<Span> exp_at(double x) {
  thread_local Table table(mpfr_exp, exp_series);
  if (!(abs(x) <= 700)) return std::nullopt;
  const double count = nearest_integer(x * std::numbers::log2e);
  return neighbours(table.at(reduced(x, count, kLogTwo)),
                    power_of_two(static_cast<std::int64_t>(count)));
}

std::optional<Span> log_at(double x) {
  thread_local Table table(mpfr_log, log_series);
  if (!(x >= 0x1p-1000 && x <= 0x1p1000)) return std::nullopt;
  // x/2^exponent is in [¾, 3/2).
  const std::int64_t exponent =
      (std::bit_cast<std::int64_t>(x) - std::bit_cast<std::int64_t>(0.75)) >> kMantissaBits;
  return neighbours(kLogTwo.times(static_cast<double>(exponent)) +
                    table.at({x * power_of_two(-exponent)}));
}

/// sin(x + quarters·π/2)
std::optional<Span> wave_at(double x, int quarters) {
  thread_local std::array tables{Table(mpfr_sin, sin_series), Table(mpfr_cos, cos_series)};
  if (!(abs(x) <= 3000)) return std::nullopt;
  const double count = nearest_integer(x * (2 * std::numbers::inv_pi));
  quarters += static_cast<int>(count);
  const Estimate value = tables[quarters & 1].at(reduced(x, count, kHalfPi));
  const double sign = 1 - (quarters & 2);
  return neighbours({sign * value.head, sign * value.tail, value.error});
}

std::optional<Span> atan_at(double x) {
  thread_local Table table(mpfr_atan, atan_series);
  if (abs(x) <= 2) return neighbours(table.at({x}));
  if (!(abs(x) <= 0x1p100)) return std::nullopt;
  const double inverse = 1 / x;
  const Estimate reciprocal{inverse, std::fma(-inverse, x, 1) * inverse, 0x1p-100};
  return neighbours(kHalfPi.times(x > 0 ? 1 : -1) + -table.at(reciprocal));
}

std::optional<Span> erf_at(double x, bool complement) {
  thread_local Table table(mpfr_erf, erf_series);
  if (!(abs(x) <= 2)) return std::nullopt;
  const Estimate value = table.at({x});
  return neighbours(complement ? Estimate{1} + -value : value);
}

}  // namespace

std::optional<Span> tabulated_value(MpfrFunction function, double x) {
  if (function == mpfr_exp) return exp_at(x);
  if (function == mpfr_log) return log_at(x);
  if (function == mpfr_sin || function == mpfr_cos) return wave_at(x, function == mpfr_cos ? 1 : 0);
  if (function == mpfr_atan) return atan_at(x);
  if (function == mpfr_erf || function == mpfr_erfc) return erf_at(x, function == mpfr_erfc);
  return std::nullopt;
}

}  // namespace lemmata
