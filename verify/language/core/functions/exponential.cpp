// The square root, the exponential and the logarithm, and the hyperbolic functions.

#include "lemmata/certify/elementary.hpp"
#include "lemmata/language/core/functions/function.hpp"
#include "lemmata/language/core/terms/fold.hpp"

namespace lemmata::language::fn {
namespace {

using Zeros = Function::Zeros;

Span acosh_of_span(const Span& x) {
  if (x.high < 1) return Span::indeterminate();
  return monotone_image(mpfr_acosh, {std::max(x.low, 1.0), x.high, x.defined && x.low >= 1});
}

Span atanh_of_span(const Span& x) {
  if (x.high <= -1 || x.low >= 1) return Span::indeterminate();
  Span inside = within_one(x);
  inside.defined &= x.magnitude() < 1;
  return monotone_image(mpfr_atanh, inside);
}

constinit const Function kAsinh{
    .name = "asinh",
    .domain = everywhere,
    .exact_value = only_value<0, 0>,
    .in_double = [](double x) { return std::asinh(x); },
    .enclosure = [](const auto& x) { return monotone_image(mpfr_asinh, x); },
    .derivative = [](Term x, Term /*value*/) { return pow(make(kSqrt, pow(x, 2) + 1), -1); },
    .at_ends = follows_argument,
    .zeros = Zeros::kOnlyAtZero,
    .cost = 2 * kElementaryCost,
    .coq_name = nullptr,
    .expansion = [](Term x) { return make(kLog, x + make(kSqrt, pow(x, 2) + 1)); }};

constinit const Function kAcosh{
    .name = "acosh",
    .domain = [](Term x) { return make(Op::kLessEqual, 1, x); },
    .exact_value = only_value<1, 0>,
    .in_double = [](double x) { return std::acosh(x); },
    .enclosure = {acosh_of_span,
                  [](const Interval& x) {
                    return less_equal(1, x) == Truth::kTrue ? monotone_image(mpfr_acosh, x)
                                                            : Interval::indeterminate();
                  }},
    .derivative = [](Term x, Term /*value*/) { return pow(make(kSqrt, pow(x, 2) - 1), -1); },
    .at_ends = follows_argument,
    .zeros = Zeros::kElsewhere,
    .cost = 2 * kElementaryCost,
    .coq_name = nullptr,
    .expansion = [](Term x) { return make(kLog, x + make(kSqrt, pow(x, 2) - 1)); }};

constinit const Function kAtanh{
    .name = "atanh",
    .domain = [](Term x) { return make(Op::kAnd, make(Op::kLess, -1, x), make(Op::kLess, x, 1)); },
    .exact_value = only_value<0, 0>,
    .in_double = [](double x) { return std::abs(x) < 1 ? std::atanh(x) : kNan; },
    .enclosure = {atanh_of_span,
                  [](const Interval& x) {
                    return less(abs(x), 1) == Truth::kTrue ? monotone_image(mpfr_atanh, x)
                                                           : Interval::indeterminate();
                  }},
    .derivative = [](Term x, Term /*value*/) { return pow(1 - pow(x, 2), -1); },
    .at_ends = no_limit,
    .zeros = Zeros::kOnlyAtZero,
    .cost = 2 * kElementaryCost,
    .coq_name = nullptr,
    .expansion = [](Term x) { return (make(kLog, 1 + x) - make(kLog, 1 - x)) / 2; }};

}  // namespace

constinit const Function kSqrt{
    .name = "sqrt",
    .domain = [](Term x) { return make(Op::kLessEqual, 0, x); },
    .exact_value = [](Term x) { return x->value ? exact_root(*x->value, 2) : Term(); },
    .in_double = [](double x) { return std::sqrt(x); },
    .enclosure = [](const auto& x) { return sqrt(x); },
    .derivative = [](Term /*x*/, Term value) { return Term(Rational(1, 2)) / value; },
    .at_ends = follows_argument,
    .zeros = Zeros::kOnlyAtZero,
    .cost = kArithmeticCost,
    .coq_name = "sqrt"};

constinit const Function kExp{
    .name = "exp",
    .domain = everywhere,
    .exact_value = only_value<0, 1>,
    .in_double = [](double x) { return std::exp(x); },
    .enclosure = [](const auto& x) { return monotone_image(mpfr_exp, x); },
    .derivative = [](Term /*x*/, Term value) { return value; },
    .at_ends = [](const Tendency& x) { return x.infinity < 0 ? Tendency{0} : follows_argument(x); },
    .zeros = Zeros::kNone,
    .cost = kElementaryCost,
    .coq_name = "exp"};

constinit const Function kLog{
    .name = "log",
    .domain = [](Term x) { return make(Op::kLess, 0, x); },
    .exact_value = only_value<1, 0>,
    .in_double = [](double x) { return x == 0 ? kNan : std::log(x); },
    .enclosure = [](const auto& x) { return log(x); },
    .derivative = [](Term x, Term /*value*/) { return pow(x, -1); },
    .at_ends =
        [](const Tendency& x) {
          return x.value && x.value->is(0) ? Tendency{{}, -1} : follows_argument(x);
        },
    .zeros = Zeros::kElsewhere,
    .cost = kElementaryCost,
    .coq_name = "ln"};

constinit const Function kSinh{
    .name = "sinh",
    .domain = everywhere,
    .exact_value = only_value<0, 0>,
    .in_double = [](double x) { return std::sinh(x); },
    .enclosure = [](const auto& x) { return monotone_image(mpfr_sinh, x); },
    .derivative = [](Term x, Term /*value*/) { return make(kCosh, x); },
    .at_ends = follows_argument,
    .zeros = Zeros::kOnlyAtZero,
    .cost = kElementaryCost,
    .coq_name = "sinh",
    .expansion = [](Term x) { return (make(kExp, x) - make(kExp, -x)) / 2; }};

constinit const Function kCosh{
    .name = "cosh",
    .domain = everywhere,
    .exact_value = only_value<0, 1>,
    .in_double = [](double x) { return std::cosh(x); },
    .enclosure = [](const auto& x) { return monotone_image(mpfr_cosh, abs(x)); },
    .derivative = [](Term x, Term /*value*/) { return make(kSinh, x); },
    .at_ends = grows_both_ways,
    .zeros = Zeros::kNone,
    .cost = kElementaryCost,
    .coq_name = "cosh",
    .expansion = [](Term x) { return (make(kExp, x) + make(kExp, -x)) / 2; }};

constinit const Function kTanh{
    .name = "tanh",
    .domain = everywhere,
    .exact_value = only_value<0, 0>,
    .in_double = [](double x) { return std::tanh(x); },
    .enclosure = [](const auto& x) { return monotone_image(mpfr_tanh, x); },
    .derivative = [](Term /*x*/, Term value) { return 1 - pow(value, 2); },
    .at_ends = [](const Tendency& x) { return levels_off(x, -1, 1); },
    .zeros = Zeros::kOnlyAtZero,
    .cost = kElementaryCost,
    .coq_name = "tanh",
    .expansion = [](Term x) { return 1 - 2 / (make(kExp, 2 * x) + 1); }};

constexpr std::array kExponentialMembers{&kSqrt, &kExp,   &kLog,   &kSinh, &kCosh,
                                         &kTanh, &kAsinh, &kAcosh, &kAtanh};
constinit const Family kExponential = kExponentialMembers;

}  // namespace lemmata::language::fn
