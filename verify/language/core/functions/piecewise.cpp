// Functions with corners, with jumps, or on the integers alone.

#include "lemmata/certify/elementary.hpp"
#include "lemmata/language/core/functions/function.hpp"
#include "lemmata/language/core/terms/fold.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language::fn {
namespace {

using Zeros = Function::Zeros;

Span sign_of_span(const Span& x) {
  if (x.contains_zero()) return {-1, 1, false};
  return x.low > 0 ? Span(1, 1, x.defined) : Span(-1, -1, x.defined);
}

Interval sign_of_interval(const Interval& x) {
  if (less(0, x) == Truth::kTrue) return 1;
  return less(x, 0) == Truth::kTrue ? Interval(-1) : Interval::indeterminate();
}

Term exact_factorial(Term x) {
  constexpr int kLargest = 10'000;
  if (!x->is_integer() || *x->value > kLargest) return {};
  spend(50 * x->value->convert_to<Work>());
  boost::multiprecision::mpz_int result;
  mpz_fac_ui(result.backend().data(), x->value->convert_to<unsigned long>());
  return Term(Rational(result));
}

bool is_natural(const Span& n) { return n.is_point() && n.low >= 0 && n.low == std::floor(n.low); }

}  // namespace

constinit const Function kAbs{
    .name = "abs",
    .domain = everywhere,
    .exact_value = [](Term x) { return x->value ? Term(abs(*x->value)) : Term(); },
    .in_double = [](double x) { return std::abs(x); },
    .enclosure = [](const auto& x) { return abs(x); },
    .derivative = [](Term x, Term /*value*/) { return make(kSign, x); },
    .at_ends = grows_both_ways,
    .zeros = Zeros::kOnlyAtZero,
    .cost = kArithmeticCost,
    .coq_name = "Rabs"};

// The derivative of abs, undefined at 0. A claim's sign(x) is a formula, which is 0 there.
constinit const Function kSign{
    .name = "sign",
    .domain = non_zero,
    .exact_value = [](Term x) { return x->value ? Term(x->value->sign()) : Term(); },
    .in_double = [](double x) { return x == 0 ? kNan : std::copysign(1.0, x); },
    .enclosure = {sign_of_span, sign_of_interval},
    .derivative = [](Term /*x*/, Term /*value*/) { return Term(0); },
    .at_ends = no_limit,
    .zeros = Zeros::kNone,
    .cost = kArithmeticCost,
    .coq_name = nullptr};

constinit const Function kFloor{
    .name = "floor",
    .domain = everywhere,
    .exact_value = [](Term x) { return x->value ? Term(floor_of(*x->value)) : Term(); },
    .in_double = [](double x) { return std::floor(x); },
    .enclosure = [](const auto& x) { return floor(x); },
    .derivative = no_derivative,
    .at_ends = no_limit,
    .zeros = Zeros::kElsewhere,
    .cost = kArithmeticCost,
    .coq_name = "floor"};

constinit const Function kFactorial{
    .name = "factorial",
    .domain =
        [](Term x) {
          return make(Op::kAnd, make(Op::kLessEqual, 0, x), make(Op::kEqual, make(kFloor, x), x));
        },
    .exact_value = exact_factorial,
    .in_double = [](double x) { return is_natural(x) ? std::tgamma(x + 1) : kNan; },
    .enclosure = {[](const Span& x) {
                    return is_natural(x) && x.low < 0x1p53 ? monotone_image(mpfr_gamma, x + 1)
                                                           : Span::indeterminate();
                  },
                  [](const Interval& x) {
                    return is_natural(bounds_of(x)) ? monotone_image(mpfr_gamma, x + 1)
                                                    : Interval::indeterminate();
                  }},
    .derivative = no_derivative,
    .at_ends = no_limit,
    .zeros = Zeros::kNone,
    .cost = kSpecialCost,
    .coq_name = nullptr};

constexpr std::array kPiecewiseMembers{&kAbs, &kFloor, &kFactorial};
constinit const Family kPiecewise = kPiecewiseMembers;

}  // namespace lemmata::language::fn
