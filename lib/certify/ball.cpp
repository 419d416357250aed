#include "lemmata/certify/ball.hpp"

#include "lemmata/numeric/precision.hpp"

namespace lemmata {
namespace {

constexpr int kGuardBits = 32;

struct Ball {
  arb_t value;

  Ball() { arb_init(value); }
  ~Ball() { arb_clear(value); }
  Ball(const Ball&) = delete;
  Ball& operator=(const Ball&) = delete;
};

/// Rounds one end of a finite ball outward into `end`. Arb's exponents have no limit, and its own
/// conversion does not round them in a direction.
void set_end(mpfr_ptr end, arb_srcptr ball, bool upper) {
  Ball holder;
  arf_ptr bound = arb_midref(holder.value);
  (upper ? arb_get_ubound_arf : arb_get_lbound_arf)(bound, ball, mpfr_get_prec(end));
  const int sign = arf_sgn(bound);
  const bool away_from_zero = (sign > 0) == upper;
  const slong most = mpfr_get_emax() - 2;
  if (arf_cmpabs_2exp_si(bound, most) > 0) {
    if (away_from_zero) return mpfr_set_inf(end, sign);
    arf_set_si_2exp_si(bound, sign, most);
  } else if (arf_cmpabs_2exp_si(bound, -most) < 0) {
    arf_set_si_2exp_si(bound, away_from_zero ? sign : 0, -most);
  }
  arf_get_mpfr(end, bound, upper ? MPFR_RNDU : MPFR_RNDD);
}

/// Replaces the ends of an interval by those of its image. False if that is not finite.
bool map_ends(BallFunction function, mpfr_ptr low, mpfr_ptr high, int bits) {
  Ball x;
  Ball y;
  const slong exact = std::max(mpfr_get_prec(low), mpfr_get_prec(high)) + kGuardBits;
  arb_set_interval_mpfr(x.value, low, high, exact);
  function(y.value, x.value, bits + kGuardBits);
  if (arb_is_finite(y.value) == 0) return false;
  set_end(low, y.value, false);
  set_end(high, y.value, true);
  return true;
}

Interval image_between(BallFunction function, Real low, Real high) {
  if (!map_ends(function, low.backend().data(), high.backend().data(), working_bits()) ||
      isinf(low) || isinf(high)) {
    return Interval::indeterminate();
  }
  return hull(Interval(low), Interval(high));
}

}  // namespace

void set_ball(arb_ptr ball, const Interval& x) {
  arb_set_interval_mpfr(ball, x.lower().backend().data(), x.upper().backend().data(),
                        working_bits() + kGuardBits);
}

Interval to_interval(arb_srcptr ball) {
  if (arb_is_finite(ball) == 0) return Interval::indeterminate();
  Real low;
  Real high;
  set_end(low.backend().data(), ball, false);
  set_end(high.backend().data(), ball, true);
  return hull(Interval(low), Interval(high));
}

Span ball_image(BallFunction function, const Span& x) {
  constexpr int kBits = std::numeric_limits<double>::digits;
  if (!x.is_bounded()) return Span::indeterminate();
  MPFR_DECL_INIT(low, kBits);
  MPFR_DECL_INIT(high, kBits);
  mpfr_set_d(low, x.low, MPFR_RNDD);
  mpfr_set_d(high, x.high, MPFR_RNDU);
  if (!map_ends(function, low, high, kBits)) return Span::indeterminate();
  return {mpfr_get_d(low, MPFR_RNDD), mpfr_get_d(high, MPFR_RNDU), x.defined};
}

Interval ball_image(BallFunction function, const Interval& x) {
  return x.is_indeterminate() ? x : image_between(function, x.lower(), x.upper());
}

Interval image_of_ends(BallFunction function, const Interval& x) {
  if (x.is_indeterminate()) return x;
  Interval first = image_between(function, x.lower(), x.lower());
  if (x.lower() == x.upper()) return first;
  return hull(first, image_between(function, x.upper(), x.upper()));
}

Span image_of_ends(BallFunction function, const Span& x, const HalfLine& line) {
  if (x.low < line.edge || x.is_point()) return ball_image(function, x);
  Span image = hull(x.low == line.edge ? line.at_edge : ball_image(function, Span(x.low)),
                    x.high == kInfinity ? line.at_infinity : ball_image(function, Span(x.high)));
  image.defined &= x.defined && x.low > line.edge;
  return image;
}

Interval image_of_ends(BallFunction function, const Interval& x, const HalfLine& line) {
  return less(line.edge, x) == Truth::kTrue ? image_of_ends(function, x) : ball_image(function, x);
}

}  // namespace lemmata
