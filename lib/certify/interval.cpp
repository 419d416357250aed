#include "lemmata/certify/interval.hpp"

#include "lemmata/certify/ball.hpp"

namespace lemmata {
namespace {

Real copy_exactly(mpfr_srcptr end) {
  Real result;
  mpfr_set_prec(result.backend().data(), mpfr_get_prec(end));
  mpfr_set(result.backend().data(), end, MPFR_RNDN);
  return result;
}

}  // namespace

// MPFI initialises to NaN ends, which is the indeterminate interval.
Interval::Interval(Unset /*tag*/) { mpfi_init2(value_, working_bits()); }

Interval::Interval(double x) : Interval(Unset{}) {
  if (std::isfinite(x)) mpfi_set_d(value_, x);
}

Interval::Interval(const Real& x) : Interval(Unset{}) {
  if (mpfr_number_p(x.backend().data()) != 0) mpfi_set_fr(value_, x.backend().data());
}

Interval::Interval(const Rational& x) : Interval(Unset{}) {
  mpfi_set_q(value_, x.backend().data());
}

Interval::Interval(const Interval& other) {
  mpfi_init2(value_, mpfi_get_prec(other.value_));
  mpfi_set(value_, other.value_);
}

Interval::Interval(Interval&& other) noexcept : Interval(Unset{}) {
  mpfi_swap(value_, other.value_);
}

Interval& Interval::operator=(Interval other) noexcept {
  mpfi_swap(value_, other.value_);
  return *this;
}

Interval::~Interval() { mpfi_clear(value_); }

Interval Interval::pi() {
  Interval result(Unset{});
  mpfi_const_pi(result.value_);
  return result;
}

Interval Interval::indeterminate() { return Interval(Unset{}); }

bool Interval::is_indeterminate() const { return mpfi_nan_p(value_) != 0; }

bool Interval::contains_zero() const { return mpfi_has_zero(value_) != 0; }

Real Interval::lower() const { return copy_exactly(&value_->left); }

Real Interval::upper() const { return copy_exactly(&value_->right); }

double Interval::lower_double() const { return mpfr_get_d(&value_->left, MPFR_RNDD); }

double Interval::upper_double() const { return mpfr_get_d(&value_->right, MPFR_RNDU); }

Real Interval::midpoint() const {
  Real result;
  mpfi_mid(result.backend().data(), value_);
  return result;
}

Interval Interval::apply(Unary operation, const Interval& x) {
  Interval result(Unset{});
  if (!x.is_indeterminate()) operation(result.value_, x.value_);
  return result;
}

Interval Interval::apply(Binary operation, const Interval& x, const Interval& y) {
  Interval result(Unset{});
  if (!x.is_indeterminate() && !y.is_indeterminate()) operation(result.value_, x.value_, y.value_);
  return result;
}

// MPFR's own takes minutes in the tail at a high precision.
Interval erfc(const Interval& x) { return max(min(image_of_ends(arb_hypgeom_erfc, x), 2), 0); }

Interval Interval::by_ends(Increasing operation, const Interval& x, const Interval& y) {
  Interval result(Unset{});
  if (x.is_indeterminate() || y.is_indeterminate()) return result;
  Interval ends(Unset{});
  operation(&ends.value_->left, &x.value_->left, &y.value_->left, MPFR_RNDD);
  operation(&ends.value_->right, &x.value_->right, &y.value_->right, MPFR_RNDU);
  // This gives zero ends the signs that MPFI's own functions expect.
  mpfi_interv_fr(result.value_, &ends.value_->left, &ends.value_->right);
  return result;
}

Truth less(const Interval& x, const Interval& y) {
  if (x.is_indeterminate() || y.is_indeterminate()) return Truth::kUnknown;
  if (mpfr_less_p(&x.value_->right, &y.value_->left) != 0) return Truth::kTrue;
  if (mpfr_lessequal_p(&y.value_->right, &x.value_->left) != 0) return Truth::kFalse;
  return Truth::kUnknown;
}

Truth less_equal(const Interval& x, const Interval& y) {
  const Truth opposite = less(y, x);
  if (opposite == Truth::kUnknown) return opposite;
  return opposite == Truth::kTrue ? Truth::kFalse : Truth::kTrue;
}

Truth equal(const Interval& x, const Interval& y) {
  return std::min(less_equal(x, y), less_equal(y, x));
}

}  // namespace lemmata
