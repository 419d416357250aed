// The laws of the elementary functions, as NormalForm applies them.

#include "lemmata/language/core/functions/function.hpp"
#include "lemmata/language/core/terms/fold.hpp"
#include "lemmata/language/core/terms/normal_form.hpp"

namespace lemmata::language {
namespace {

constexpr int kLargestMultipleAngle = 8;
constexpr std::size_t kMostAngles = 16;  ///< Each one doubles the expansion.

Monomial pi() { return {{make(Op::kPi), kWhole}}; }

}  // namespace

Polynomial NormalForm::function(const Function& f, const Polynomial& p) {
  const Op op = f;
  if (op == fn::kSqrt) return power(p, Rational(1, 2));
  if (op == fn::kExp) return exponential(p);
  if (op == fn::kLog) return logarithm(p);
  if (op == fn::kSin) return sine_and_cosine(p).first;
  if (op == fn::kCos) return sine_and_cosine(p).second;
  if (op == fn::kErfc) return error_complement(p);
  if (op == fn::kAsin || op == fn::kAtan) return odd_function(op, p);
  if (op == fn::kAbs) return absolute_value(p);
  if (f.successor != nullptr && is_a_step_above_zero(p)) {
    const Term before = term_of(p - Polynomial(1));
    return of(f.successor(before, make(f, before)));
  }
  const Term value = make(f, term_of(p));
  return value->op == op ? atom(value) : of(value);
}

/// Whether p has a small constant term of at least 1, and p − 1 is positive.
bool NormalForm::is_a_step_above_zero(const Polynomial& p) {
  constexpr int kMostSteps = 32;
  const auto constant = p.parts.find({});
  return constant != p.parts.end() && constant->second >= 1 && constant->second <= kMostSteps &&
         over_box_.is_positive(term_of(p - Polynomial(1)));
}

Polynomial NormalForm::absolute_value(const Polynomial& p) {
  const Polynomial minus = Polynomial() - p;
  if (over_box_.is_non_negative(term_of(p))) return p;
  if (over_box_.is_non_negative(term_of(minus))) return Polynomial() - p;
  return atom(make(fn::kAbs, term_of(p.parts.begin()->second > 0 ? p : minus)));
}

Polynomial NormalForm::odd_function(Op op, const Polynomial& p) {
  if (p.is_zero()) return p;
  if (p.parts.begin()->second < 0) return Polynomial() - odd_function(op, Polynomial() - p);
  if (p.constant() == 1) return Polynomial(Rational(1, op == fn::kAtan ? 4 : 2), pi());
  if (op == fn::kAsin && p.constant() == Rational(1, 2)) return Polynomial(Rational(1, 6), pi());
  return atom(make(op, term_of(p)));
}

// erfc(−p) = 2 − erfc(p). Of the two, the one at a positive argument keeps its digits in the tail.
Polynomial NormalForm::error_complement(const Polynomial& p) {
  if (p.is_zero()) return Polynomial(1);
  const Span span = over_box_(term_of(p));
  const bool has_one_sign = (span.low >= 0) != (span.high <= 0);
  const bool turns = has_one_sign ? span.high <= 0 : p.parts.begin()->second < 0;
  const Polynomial tail = atom(make(fn::kErfc, term_of(turns ? Polynomial() - p : p)));
  return turns ? Polynomial(2) - tail : tail;
}

Polynomial NormalForm::exponential(const Polynomial& p) {
  Polynomial result(1);
  for (const auto& [monomial, coefficient] : p.parts) {
    const std::optional<Exponent> exponent = as_exponent(coefficient);
    const Term argument = term_of(Polynomial(exponent ? 1 : abs(coefficient), monomial));
    if (exponent && argument->op == fn::kLog) {
      result = times(result, power(of(argument->args[0]), coefficient));
      continue;
    }
    const Term base = make(fn::kExp, argument);
    result = result * Polynomial(1, {{base, exponent.value_or(coefficient.sign() * kWhole)}});
  }
  return result;
}

// The argument is positive. So if no other factor is negative, every factor is positive.
Polynomial NormalForm::logarithm(const Polynomial& p) {
  const Factored parts = with_negatives_turned(factor(p));
  if (!has_positive_atoms(parts, false)) return atom(make(fn::kLog, term_of(p)));
  Polynomial result = atom(make(fn::kLog, term_of(parts.rest)));
  for (const auto& [base, exponent] : product(parts.monomial, prime_powers(parts.coefficient))) {
    const Polynomial of_base =
        base->op == fn::kExp ? of(base->args[0]) : atom(make(fn::kLog, base));
    result = std::move(result) + Polynomial(Rational(exponent, kWhole)) * of_base;
  }
  return result;
}

/// sin(π·half_turns), for a multiple of 1/4 or 1/6.
Polynomial NormalForm::sine_of_turn(Rational half_turns) {
  half_turns -= 2 * floor_of(half_turns / 2);
  if (half_turns >= 1) return Polynomial() - sine_of_turn(half_turns - 1);
  if (2 * half_turns > 1) half_turns = 1 - half_turns;
  if (half_turns == 0) return {};
  // The squares of the sines of π/6, π/4, π/3 and π/2.
  const Rational square = 2 * half_turns == 1 ? Rational(1) : 3 * half_turns - Rational(1, 4);
  return power(Polynomial(square), Rational(1, 2));
}

std::pair<Polynomial, Polynomial> NormalForm::sine_and_cosine(const Polynomial& p) {
  if (p.is_zero()) return {Polynomial(), Polynomial(1)};
  if (p.parts.size() > kMostAngles) throw Unevaluable("a sum of angles is too long to expand");
  const auto& [monomial, coefficient] = *p.parts.begin();
  const bool is_multiple = !monomial.empty() && denominator(coefficient) == 1 &&
                           abs(coefficient) <= kLargestMultipleAngle;
  const Rational share = is_multiple ? Rational(coefficient.sign()) : coefficient;
  Polynomial sine;
  Polynomial cosine;
  if (monomial == pi() && (denominator(4 * share) == 1 || denominator(6 * share) == 1)) {
    sine = sine_of_turn(share);
    cosine = sine_of_turn(share + Rational(1, 2));
  } else {
    const Term angle = term_of(Polynomial(abs(share), monomial));
    sine = Polynomial(share.sign()) * atom(make(fn::kSin, angle));
    cosine = atom(make(fn::kCos, angle));
  }
  const auto [rest_sine, rest_cosine] = sine_and_cosine(p - Polynomial(share, monomial));
  return {times(sine, rest_cosine) + times(cosine, rest_sine),
          times(cosine, rest_cosine) - times(sine, rest_sine)};
}

}  // namespace lemmata::language
