// The error functions, the gamma function and its kin, Riemann's zeta and Lambert's W.

#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/lambert_w.hpp>
#include <boost/math/special_functions/zeta.hpp>

#include "lemmata/language/core/functions/function.hpp"
#include "lemmata/language/core/terms/fold.hpp"

// Last, since Arb's headers define macros.
#include <arb_poly.h>
#include <bernoulli.h>

#include "lemmata/certify/ball.hpp"

namespace lemmata::language::fn {
namespace {

using Zeros = Function::Zeros;

constexpr int kBallCost = 4 * kSpecialCost;
constexpr int kLargestExactArgument = 200;
constexpr int kHighestDerivative = 12;

/// Boost.Math then answers with NaN or an infinity, and works in double.
namespace policies = boost::math::policies;
using Quiet = policies::policy<
    policies::domain_error<policies::ignore_error>, policies::pole_error<policies::ignore_error>,
    policies::overflow_error<policies::ignore_error>,
    policies::evaluation_error<policies::ignore_error>,
    policies::rounding_error<policies::ignore_error>, policies::promote_double<false>>;

/// Past 27 an error function is at its limit as far as doubles go, and MPFR is slow to say so.
template <MpfrFunction kFunction>
Span error_function(const Span& x) {
  constexpr double kFar = 27;
  return monotone_image(kFunction,
                        {x.low < -kFar ? -kInfinity : std::min(x.low, kFar),
                         x.high > kFar ? kInfinity : std::max(x.high, -kFar), x.defined});
}

Term slope_of_erf(Term x, Term /*value*/) {
  return 2 / make(kSqrt, make(Op::kPi)) * make(kExp, -pow(x, 2));
}

/// Derivative number `order` of the function whose Taylor series `expand` computes.
template <class Expand>
void derivative_on_ball(arb_ptr y, arb_srcptr x, int order, slong bits, const Expand& expand) {
  constexpr slong kMostBits = 4096;  // Beyond it, one evaluation takes seconds.
  bits = std::min(bits, kMostBits);
  arb_poly_t series;
  arb_poly_init(series);
  arb_poly_set_coeff_arb(series, 0, x);
  arb_poly_set_coeff_si(series, 1, 1);
  expand(series, order + 1, bits);
  arb_poly_get_coeff_arb(y, series, order);
  arb_poly_clear(series);
  for (int k = 2; k <= order; ++k) arb_mul_si(y, y, k, bits);
}

// The gamma function has a pole at each integer up to 0.

Term away_from_poles(Term x) {
  return make(Op::kOr, make(Op::kLess, 0, x), make(Op::kNot, make(Op::kEqual, make(kFloor, x), x)));
}

bool is_pole(double x) { return x <= 0 && x == std::floor(x); }

/// Γ and log Γ are convex above 0, with their least value between these.
template <BallFunction kFunction, class E>
E convex_gamma(const E& x) {
  const E bottom = min(max(x, E(1.461632144968)), E(1.461632144969));
  const E ends = image_of_ends(kFunction, x, {0, kInfinity, kInfinity});
  const Span gap = bounds_of(x - bottom);
  return gap.contains_zero() ? hull(ends, ball_image(kFunction, bottom)) : ends;
}

/// At the integers and halfway between them.
Term exact_gamma(Term x) {
  if (x->is_integer()) return make(kFactorial, x - 1)->value ? make(kFactorial, x - 1) : Term();
  if (!x->value || denominator(*x->value) != 2 || abs(*x->value) > kLargestExactArgument) return {};
  Rational factor = 1;
  for (Rational t(1, 2); t < *x->value; ++t) factor *= t;
  for (Rational t(-1, 2); t >= *x->value; --t) factor /= t;
  return Term(factor) * make(kSqrt, make(Op::kPi));
}

void log_size_of_gamma(arb_ptr y, arb_srcptr x, slong bits) {
  if (arb_is_positive(x) != 0) return arb_lgamma(y, x, bits);
  arb_gamma(y, x, bits);
  arb_abs(y, y);
  arb_log(y, y, bits);
}

template <int kOrder>
void polygamma_on_ball(arb_ptr y, arb_srcptr x, slong bits) {
  derivative_on_ball(y, x, kOrder, bits, [](arb_poly_t series, slong length, slong precision) {
    arb_poly_digamma_series(series, series, length, precision);
  });
}

/// Derivative number kOrder of ψ = Γ′/Γ. Each is monotone above 0.
template <int kOrder>
constexpr Function kPolygamma{
    .name = kOrder == 0 ? "digamma" : "a derivative of digamma",
    .domain = away_from_poles,
    .exact_value = no_exact_value,
    .in_double =
        [](double x) {
          if (is_pole(x)) return kNan;
          return kOrder == 0 ? boost::math::digamma(x, Quiet())
                             : ball_image(polygamma_on_ball<kOrder>, Span(x)).midpoint();
        },
    .enclosure =
        [](const auto& x) {
          const double at_zero = kOrder % 2 == 0 ? -kInfinity : kInfinity;
          return image_of_ends(polygamma_on_ball<kOrder>, x,
                               {0, at_zero, kOrder == 0 ? kInfinity : 0});
        },
    .derivative =
        [](Term x, Term /*value*/) {
          if constexpr (kOrder < kHighestDerivative) return make(kPolygamma<kOrder + 1>, x);
          return undefined("so high a derivative of digamma");
        },
    .at_ends =
        [](const Tendency& x) {
          if (x.infinity <= 0) return Tendency{};
          return kOrder == 0 ? x : Tendency{0};
        },
    .zeros = Zeros::kElsewhere,
    .cost = kBallCost,
    .coq_name = nullptr,
    .successor =
        [](Term x, Term value) {
          const Term size = make(kFactorial, kOrder) * pow(x, -kOrder - 1);
          return kOrder % 2 == 0 ? value + size : value - size;
        }};

Tendency grows_to_the_right(const Tendency& x) { return {{}, std::max(x.infinity, 0)}; }

constinit const Function kGamma{
    .name = "gamma",
    .domain = away_from_poles,
    .exact_value = exact_gamma,
    .in_double = [](double x) { return is_pole(x) ? kNan : std::tgamma(x); },
    .enclosure = [](const auto& x) { return convex_gamma<arb_gamma>(x); },
    .derivative = [](Term x, Term value) { return value * make(kPolygamma<0>, x); },
    .at_ends = grows_to_the_right,
    .zeros = Zeros::kNone,
    .cost = kBallCost,
    .coq_name = nullptr,
    .successor = [](Term x, Term value) { return x * value; }};

// log |Γ|, as in the C library.
constinit const Function kLgamma{
    .name = "lgamma",
    .domain = away_from_poles,
    .exact_value =
        [](Term x) {
          const Term gamma = exact_gamma(x);
          return gamma ? make(kLog, gamma->span.high < 0 ? -gamma : gamma) : gamma;
        },
    .in_double = [](double x) { return is_pole(x) ? kNan : boost::math::lgamma(x, Quiet()); },
    .enclosure = [](const auto& x) { return convex_gamma<log_size_of_gamma>(x); },
    .derivative = [](Term x, Term /*value*/) { return make(kPolygamma<0>, x); },
    .at_ends = grows_to_the_right,
    .zeros = Zeros::kElsewhere,
    .cost = kBallCost,
    .coq_name = nullptr,
    .successor = [](Term x, Term value) { return value + make(kLog, x); }};

Rational bernoulli_number(long n) {
  fmpq_t number;
  fmpq_init(number);
  bernoulli_fmpq_ui(number, n);
  Rational result;
  fmpq_get_mpq(result.backend().data(), number);
  fmpq_clear(number);
  return result;
}

/// Euler's values, at the even integers and at those up to 0.
Term exact_zeta(Term x) {
  if (!x->is_integer() || abs(*x->value) > kLargestExactArgument) return {};
  const auto n = x->value->convert_to<long>();
  if (n <= 0) return Term((n % 2 == 0 ? 1 : -1) * bernoulli_number(1 - n) / (1 - n));
  if (n % 2 == 1) return {};
  const Term factor = Term(abs(bernoulli_number(n)) * whole_power(2, n - 1)) / make(kFactorial, x);
  return factor * pow(make(Op::kPi), x);
}

template <int kOrder>
void zeta_on_ball(arb_ptr y, arb_srcptr x, slong bits) {
  derivative_on_ball(y, x, kOrder, bits, [](arb_poly_t series, slong length, slong precision) {
    arb_t one;
    arb_init(one);
    arb_one(one);
    arb_poly_zeta_series(series, series, one, 0, length, precision);
    arb_clear(one);
  });
}

/// Derivative number kOrder of ζ. Above 1 it is a series whose terms are all monotone one way.
template <int kOrder>
constexpr Function kZeta{
    .name = kOrder == 0 ? "zeta" : "a derivative of zeta",
    .domain = [](Term x) { return make(Op::kNot, make(Op::kEqual, x, 1)); },
    .exact_value = kOrder == 0 ? exact_zeta : no_exact_value,
    .in_double =
        [](double x) {
          if (x == 1) return kNan;
          return kOrder == 0 ? boost::math::zeta(x, Quiet())
                             : ball_image(zeta_on_ball<kOrder>, Span(x)).midpoint();
        },
    .enclosure =
        [](const auto& x) {
          const double at_one = kOrder % 2 == 0 ? kInfinity : -kInfinity;
          return image_of_ends(zeta_on_ball<kOrder>, x, {1, at_one, kOrder == 0 ? 1 : 0});
        },
    .derivative =
        [](Term x, Term /*value*/) {
          if constexpr (kOrder < kHighestDerivative) return make(kZeta<kOrder + 1>, x);
          return undefined("so high a derivative of zeta");
        },
    .at_ends =
        [](const Tendency& x) {
          return x.infinity > 0 ? Tendency{kOrder == 0 ? 1 : 0} : Tendency{};
        },
    .zeros = Zeros::kElsewhere,
    .cost = 4 * kBallCost,
    .coq_name = nullptr};

// The principal branch of W rises from −1 at −1/e.

Term branch_point() { return -make(kExp, -1); }

void lambertw_on_ball(arb_ptr y, arb_srcptr x, slong bits) { arb_lambertw(y, x, 0, bits); }

Span lambertw_of_span(const Span& x) {
  const Span low = ball_image(lambertw_on_ball, Span(x.low));
  const Span high = ball_image(lambertw_on_ball, Span(x.high));
  return {std::max(low.low, -1.0), high.high, x.defined && low.defined};
}

constinit const Function kLambertw{
    .name = "lambertw",
    .domain = [](Term x) { return make(Op::kLessEqual, branch_point(), x); },
    .exact_value =
        [](Term x) {
          if (x == branch_point()) return Term(-1);
          return x == make(kExp, 1) ? 1 : only_value<0, 0>(x);
        },
    .in_double = [](double x) { return boost::math::lambert_w0(x, Quiet()); },
    .enclosure = {lambertw_of_span,
                  [](const Interval& x) { return image_of_ends(lambertw_on_ball, x); }},
    .derivative = [](Term /*x*/, Term value) { return make(kExp, -value) / (1 + value); },
    .at_ends = grows_to_the_right,
    .zeros = Zeros::kOnlyAtZero,
    .cost = kBallCost,
    .coq_name = nullptr};

}  // namespace

constinit const Function kErf{.name = "erf",
                              .domain = everywhere,
                              .exact_value = only_value<0, 0>,
                              .in_double = [](double x) { return std::erf(x); },
                              .enclosure = {error_function<mpfr_erf>,
                                            [](const Interval& x) {
                                              return min(max(image_of_ends(arb_hypgeom_erf, x), -1),
                                                         1);
                                            }},
                              .derivative = slope_of_erf,
                              .at_ends = [](const Tendency& x) { return levels_off(x, -1, 1); },
                              .zeros = Zeros::kOnlyAtZero,
                              .cost = kSpecialCost,
                              .coq_name = nullptr,
                              .expansion = [](Term x) { return 1 - make(kErfc, x); }};

constinit const Function kErfc{
    .name = "erfc",
    .domain = everywhere,
    .exact_value = only_value<0, 1>,
    .in_double = [](double x) { return std::erfc(x); },
    .enclosure = {error_function<mpfr_erfc>, [](const Interval& x) { return erfc(x); }},
    .derivative = [](Term x, Term value) { return -slope_of_erf(x, value); },
    .at_ends = [](const Tendency& x) { return levels_off(x, 2, 0); },
    .zeros = Zeros::kNone,
    .cost = kSpecialCost,
    .coq_name = nullptr};

constexpr std::array kSpecialMembers{&kErf,          &kErfc,    &kGamma,   &kLgamma,
                                     &kPolygamma<0>, &kZeta<0>, &kLambertw};
constinit const Family kSpecial = kSpecialMembers;

}  // namespace lemmata::language::fn
