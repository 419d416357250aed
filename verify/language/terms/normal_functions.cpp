// The laws of the elementary functions, as NormalForm applies them.

#include "lemmata/language/terms/fold.hpp"
#include "lemmata/language/terms/normal_form.hpp"

namespace lemmata::language {
namespace {

constexpr int kLargestMultipleAngle = 8;
constexpr std::size_t kMostAngles = 16;  ///< Each one doubles the expansion.

Polynomial half() { return Polynomial(Rational(1, 2)); }

Monomial pi() { return {{make(Op::kPi), kWhole}}; }

}  // namespace

Polynomial NormalForm::function(Op op, const Polynomial& p) {
  const Polynomial minus = Polynomial() - p;
  switch (op) {
    case Op::kNeg:
      return Polynomial() - p;
    case Op::kSqrt:
      return power(p, Rational(1, 2));
    case Op::kExp:
      return exponential(p);
    case Op::kLog:
      return logarithm(p);
    case Op::kSinh:
      return half() * (exponential(p) - exponential(minus));
    case Op::kCosh:
      return half() * (exponential(p) + exponential(minus));
    case Op::kTanh:
      return Polynomial(1) - Polynomial(2) * power(exponential(p + p) + Polynomial(1), -1);
    case Op::kSin:
      return sine_and_cosine(p).first;
    case Op::kCos:
      return sine_and_cosine(p).second;
    case Op::kTan:
      return times(function(Op::kSin, p), power(function(Op::kCos, p), -1));
    case Op::kAcos:
      return Polynomial(Rational(1, 2), pi()) - odd_function(Op::kAsin, p);
    case Op::kErfc:
      return error_complement(p);
    case Op::kErf:
      return Polynomial(1) - error_complement(p);
    case Op::kAsin:
    case Op::kAtan:
      return odd_function(op, p);
    case Op::kAbs:
      if (over_box_.is_non_negative(term_of(p))) return p;
      if (over_box_.is_non_negative(term_of(minus))) return Polynomial() - p;
      return atom(make(op, term_of(p.parts.begin()->second > 0 ? p : minus)));
    default:
      return atom(make(op, term_of(p)));
  }
}

Polynomial NormalForm::odd_function(Op op, const Polynomial& p) {
  if (p.is_zero()) return p;
  if (p.parts.begin()->second < 0) return Polynomial() - odd_function(op, Polynomial() - p);
  if (p.constant() == 1) return Polynomial(Rational(1, op == Op::kAtan ? 4 : 2), pi());
  if (op == Op::kAsin && p.constant() == Rational(1, 2)) return Polynomial(Rational(1, 6), pi());
  return atom(make(op, term_of(p)));
}

// erfc(−p) = 2 − erfc(p). Of the two, the one at a positive argument keeps its digits in the tail.
Polynomial NormalForm::error_complement(const Polynomial& p) {
  if (p.is_zero()) return Polynomial(1);
  const Span span = over_box_(term_of(p));
  const bool has_one_sign = (span.low >= 0) != (span.high <= 0);
  const bool turns = has_one_sign ? span.high <= 0 : p.parts.begin()->second < 0;
  const Polynomial tail = atom(make(Op::kErfc, term_of(turns ? Polynomial() - p : p)));
  return turns ? Polynomial(2) - tail : tail;
}

Polynomial NormalForm::exponential(const Polynomial& p) {
  Polynomial result(1);
  for (const auto& [monomial, coefficient] : p.parts) {
    const std::optional<Exponent> exponent = as_exponent(coefficient);
    const Term argument = term_of(Polynomial(exponent ? 1 : abs(coefficient), monomial));
    if (exponent && argument->op == Op::kLog) {
      result = times(result, power(of(argument->args[0]), coefficient));
      continue;
    }
    const Term base = make(Op::kExp, argument);
    result = result * Polynomial(1, {{base, exponent.value_or(coefficient.sign() * kWhole)}});
  }
  return result;
}

// The argument is positive. So if no other factor is negative, every factor is positive.
Polynomial NormalForm::logarithm(const Polynomial& p) {
  const Factored parts = with_negatives_turned(factor(p));
  if (!has_positive_atoms(parts, false)) return atom(make(Op::kLog, term_of(p)));
  Polynomial result = atom(make(Op::kLog, term_of(parts.rest)));
  for (const auto& [base, exponent] : product(parts.monomial, prime_powers(parts.coefficient))) {
    const Polynomial of_base =
        base->op == Op::kExp ? of(base->args[0]) : atom(make(Op::kLog, base));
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
    sine = Polynomial(share.sign()) * atom(make(Op::kSin, angle));
    cosine = atom(make(Op::kCos, angle));
  }
  const auto [rest_sine, rest_cosine] = sine_and_cosine(p - Polynomial(share, monomial));
  return {times(sine, rest_cosine) + times(cosine, rest_sine),
          times(cosine, rest_cosine) - times(sine, rest_sine)};
}

}  // namespace lemmata::language
