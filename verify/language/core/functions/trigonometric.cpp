#include "lemmata/certify/elementary.hpp"
#include "lemmata/language/core/functions/function.hpp"
#include "lemmata/numeric/precision.hpp"

namespace lemmata::language::fn {
namespace {

using Zeros = Function::Zeros;

/// MPFR's time for a sine grows with the exponent of the argument, whatever the precision. Where
/// the numbers of this precision are more than a period apart, there is nothing to learn from it.
bool is_too_far(const Interval& x) {
  return !x.is_indeterminate() && abs(x).upper() >= ldexp(Real(1), working_bits());
}

Interval sine(const Interval& x) { return is_too_far(x) ? hull(Interval(-1), 1) : sin(x); }
Interval cosine(const Interval& x) { return is_too_far(x) ? hull(Interval(-1), 1) : cos(x); }

Term at_most_one_in_size(Term x) {
  return make(Op::kAnd, make(Op::kLessEqual, -1, x), make(Op::kLessEqual, x, 1));
}

Term slope_of_asin(Term x, Term /*value*/) { return pow(make(kSqrt, 1 - pow(x, 2)), -1); }

}  // namespace

constinit const Function kSin{.name = "sin",
                              .domain = everywhere,
                              .exact_value = only_value<0, 0>,
                              .in_double = [](double x) { return std::sin(x); },
                              .enclosure = {[](const Span& x) { return sin(x); }, sine},
                              .derivative = [](Term x, Term /*value*/) { return make(kCos, x); },
                              .at_ends = no_limit,
                              .zeros = Zeros::kElsewhere,
                              .cost = kElementaryCost,
                              .coq_name = "sin"};

constinit const Function kCos{.name = "cos",
                              .domain = everywhere,
                              .exact_value = only_value<0, 1>,
                              .in_double = [](double x) { return std::cos(x); },
                              .enclosure = {[](const Span& x) { return cos(x); }, cosine},
                              .derivative = [](Term x, Term /*value*/) { return -make(kSin, x); },
                              .at_ends = no_limit,
                              .zeros = Zeros::kElsewhere,
                              .cost = kElementaryCost,
                              .coq_name = "cos"};

constinit const Function kTan{
    .name = "tan",
    .domain = [](Term x) { return non_zero(make(kCos, x)); },
    .exact_value = only_value<0, 0>,
    .in_double = [](double x) { return std::tan(x); },
    .enclosure = {[](const Span& x) { return sin(x) / cos(x); },
                  [](const Interval& x) { return sine(x) / cosine(x); }},
    .derivative = [](Term /*x*/, Term value) { return 1 + pow(value, 2); },
    .at_ends = no_limit,
    .zeros = Zeros::kElsewhere,
    .cost = kElementaryCost,
    .coq_name = "tan",
    .expansion = [](Term x) { return make(kSin, x) / make(kCos, x); }};

constinit const Function kAsin{
    .name = "asin",
    .domain = at_most_one_in_size,
    .exact_value = only_value<0, 0>,
    .in_double = [](double x) { return std::asin(x); },
    .enclosure = [](const auto& x) { return monotone_image(mpfr_asin, within_one(x)); },
    .derivative = slope_of_asin,
    .at_ends = no_limit,
    .zeros = Zeros::kOnlyAtZero,
    .cost = kElementaryCost,
    .coq_name = "asin"};

constinit const Function kAcos{
    .name = "acos",
    .domain = at_most_one_in_size,
    .exact_value = only_value<1, 0>,
    .in_double = [](double x) { return std::acos(x); },
    .enclosure = [](const auto& x) { return monotone_image(mpfr_acos, within_one(x)); },
    .derivative = [](Term x, Term value) { return -slope_of_asin(x, value); },
    .at_ends = no_limit,
    .zeros = Zeros::kElsewhere,
    .cost = kElementaryCost,
    .coq_name = "acos",
    .expansion = [](Term x) { return make(Op::kPi) / 2 - make(kAsin, x); }};

constinit const Function kAtan{
    .name = "atan",
    .domain = everywhere,
    .exact_value = only_value<0, 0>,
    .in_double = [](double x) { return std::atan(x); },
    .enclosure = [](const auto& x) { return monotone_image(mpfr_atan, x); },
    .derivative = [](Term x, Term /*value*/) { return pow(1 + pow(x, 2), -1); },
    .at_ends =
        [](const Tendency& x) { return levels_off(x, -make(Op::kPi) / 2, make(Op::kPi) / 2); },
    .zeros = Zeros::kOnlyAtZero,
    .cost = kElementaryCost,
    .coq_name = "atan"};

constexpr std::array kTrigonometricMembers{&kSin, &kCos, &kTan, &kAsin, &kAcos, &kAtan};
constinit const Family kTrigonometric = kTrigonometricMembers;

}  // namespace lemmata::language::fn
