#pragma once

#include <concepts>

#include "lemmata/certify/rational.hpp"
#include "lemmata/numeric/real.hpp"

// MPFI's header needs MPFR's, which real.hpp has brought.
#include <mpfi.h>

namespace lemmata {

/// The answer to a comparison of enclosures. In this order, `and` is the minimum.
enum class Truth { kFalse, kUnknown, kTrue };

/// A closed interval with MPFR ends: the scalar of the certified tier.
///
/// Every operation returns, at the thread's working precision, an interval that contains its exact
/// result for every choice of points in its arguments. If it is undefined for some such choice,
/// the result is indeterminate; that spreads to whatever is computed from it, and every comparison
/// with it is unknown. There is no `<` or `==`, so code that branches on a value does not compile.
class Interval {
 public:
  Interval() : Interval(0) {}
  /// The double's own value: Interval(0.1) does not contain a tenth, Interval(1) / 10 does.
  /// A NaN or an infinity is indeterminate.
  Interval(double x);
  Interval(long double x) = delete;  ///< It would be rounded to a double first.
  template <std::integral Integer>
  Interval(Integer n) : Interval(Unset{}) {
    if constexpr (std::signed_integral<Integer>) {
      mpfi_set_si(value_, n);
    } else {
      mpfi_set_ui(value_, n);
    }
  }
  explicit Interval(const Real& x);
  explicit Interval(const Rational& x);

  Interval(const Interval& other);
  Interval(Interval&& other) noexcept;
  Interval& operator=(Interval other) noexcept;
  ~Interval();

  static Interval pi();
  static Interval indeterminate();

  [[nodiscard]] bool is_indeterminate() const;
  [[nodiscard]] bool contains_zero() const;

  /// The ends, exactly. They are NaN if the interval is indeterminate.
  [[nodiscard]] Real lower() const;
  [[nodiscard]] Real upper() const;
  /// The ends as doubles, rounded outward.
  [[nodiscard]] double lower_double() const;
  [[nodiscard]] double upper_double() const;
  [[nodiscard]] Real midpoint() const;

  Interval& operator+=(const Interval& y) { return *this = *this + y; }
  Interval& operator-=(const Interval& y) { return *this = *this - y; }
  Interval& operator*=(const Interval& y) { return *this = *this * y; }
  Interval& operator/=(const Interval& y) { return *this = *this / y; }

  friend Interval operator-(const Interval& x) { return apply(mpfi_neg, x); }
  friend Interval operator+(const Interval& x, const Interval& y) { return apply(mpfi_add, x, y); }
  friend Interval operator-(const Interval& x, const Interval& y) { return apply(mpfi_sub, x, y); }
  friend Interval operator*(const Interval& x, const Interval& y) { return apply(mpfi_mul, x, y); }
  friend Interval operator/(const Interval& x, const Interval& y) {
    return y.contains_zero() ? indeterminate() : apply(mpfi_div, x, y);
  }

  friend Interval abs(const Interval& x) { return apply(mpfi_abs, x); }
  friend Interval square(const Interval& x) { return apply(mpfi_sqr, x); }
  friend Interval exp(const Interval& x) { return apply(mpfi_exp, x); }
  friend Interval cos(const Interval& x) { return apply(mpfi_cos, x); }
  friend Interval sin(const Interval& x) { return apply(mpfi_sin, x); }
  friend Interval sqrt(const Interval& x) {
    return less_equal(0, x) == Truth::kTrue ? apply(mpfi_sqrt, x) : indeterminate();
  }
  friend Interval log(const Interval& x) {
    return less(0, x) == Truth::kTrue ? apply(mpfi_log, x) : indeterminate();
  }
  friend Interval erfc(const Interval& x);
  friend Interval min(const Interval& x, const Interval& y) { return by_ends(mpfr_min, x, y); }
  friend Interval max(const Interval& x, const Interval& y) { return by_ends(mpfr_max, x, y); }

  /// The least interval that contains both.
  friend Interval hull(const Interval& x, const Interval& y) { return apply(mpfi_union, x, y); }

  friend Truth less(const Interval& x, const Interval& y);
  friend Truth less_equal(const Interval& x, const Interval& y);

 private:
  struct Unset {};
  using Unary = int (*)(mpfi_ptr, mpfi_srcptr);
  using Binary = int (*)(mpfi_ptr, mpfi_srcptr, mpfi_srcptr);
  using Increasing = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

  explicit Interval(Unset /*tag*/);
  static Interval apply(Unary operation, const Interval& x);
  static Interval apply(Binary operation, const Interval& x, const Interval& y);
  static Interval by_ends(Increasing operation, const Interval& x, const Interval& y);

  mpfi_t value_;
};

/// True if it holds for all points of the two, false if for none.
Truth less(const Interval& x, const Interval& y);
Truth less_equal(const Interval& x, const Interval& y);
Truth equal(const Interval& x, const Interval& y);

/// The scalar of the certified tier.
template <class T>
concept Certified = std::same_as<T, Interval>;

template <>
struct Arithmetic<Interval> {
  static Interval pi() { return Interval::pi(); }
  static Interval unit_roundoff() { return Interval(lemmata::unit_roundoff<Real>()); }
  static double to_double(const Interval& x) { return lemmata::to_double(x.midpoint()); }
};

}  // namespace lemmata

template <>
struct Eigen::NumTraits<lemmata::Interval> : Eigen::GenericNumTraits<lemmata::Interval> {
  // NOLINTNEXTLINE(readability-identifier-naming)
  enum { IsSigned = 1, RequireInitialization = 1, ReadCost = 10, AddCost = 40, MulCost = 80 };
};
