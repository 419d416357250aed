#include "lemmata/certify/elementary.hpp"

namespace lemmata {
namespace {

/// The hull of `function` at the two ends, each rounded both ways.
template <class Function>
Interval between_ends(const Interval& x, const Function& function) {
  if (x.is_indeterminate()) return x;
  const auto at = [&function](const Real& end) {
    Real down;
    Real up;
    function(down.backend().data(), end.backend().data(), MPFR_RNDD);
    function(up.backend().data(), end.backend().data(), MPFR_RNDU);
    return hull(Interval(down), Interval(up));
  };
  return hull(at(x.lower()), at(x.upper()));
}

}  // namespace

Interval floor(const Interval& x) { return between_ends(x, mpfr_rint_floor); }

Interval pow(const Interval& base, const Interval& exponent) {
  const Real n = exponent.lower();
  if (n == exponent.upper() && mpfr_integer_p(n.backend().data()) != 0) {
    if (n < 0) return pow(1 / base, -exponent);
    Real half = n;  // In place, so that it keeps every bit.
    mpfr_div_2ui(half.backend().data(), half.backend().data(), 1, MPFR_RNDN);
    const bool even = mpfr_integer_p(half.backend().data()) != 0;
    return between_ends(even ? abs(base) : base, [&n](mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t way) {
      mpfr_pow(y, x, n.backend().data(), way);
    });
  }
  if (base.lower() == 0 && n > 0) {
    return base.upper() == 0 ? base : hull(Interval(0), pow(Interval(base.upper()), exponent));
  }
  return exp(exponent * log(base));
}

Interval within_one(const Interval& x) {
  return less_equal(abs(x), 1) == Truth::kTrue ? x : Interval::indeterminate();
}

Interval monotone_image(MpfrFunction function, const Interval& x) {
  return between_ends(x, function);
}

Span to_span(const Interval& x) {
  if (x.is_indeterminate()) return Span::indeterminate();
  return {x.lower_double(), x.upper_double()};
}

}  // namespace lemmata
