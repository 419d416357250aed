#include "lemmata/language/core/terms/normal_form.hpp"

#include "lemmata/language/core/functions/function.hpp"
#include "lemmata/language/core/terms/fold.hpp"

namespace lemmata::language {
namespace {

constexpr int kDeepestNormalForm = 600;
constexpr std::size_t kMostWork = 400'000;
constexpr int kLargestPower = 4096;

const Polynomial& one() {
  static const Polynomial value(1);
  return value;
}

/// Some point of the box that is unlikely to be special.
std::vector<Span> inner_point(const Box& box) {
  std::vector<Span> point;
  for (const Range& range : box) {
    const Span span = range.span();
    const double share = 0.37 + 0.003 * static_cast<double>(point.size());
    const double low = range.low.at ? span.low : std::min(span.high, 0.0) - 1;
    const double high = range.high.at ? span.high : std::max(span.low, 0.0) + 2;
    const double x = low + share * (high - low);
    point.emplace_back(std::isfinite(x) ? x : 0);
  }
  return point;
}

}  // namespace

std::optional<Exponent> as_exponent(const Rational& x) {
  const Rational parts = x * kWhole;
  if (denominator(parts) != 1 || abs(x) > kLargestPower) return std::nullopt;
  return parts.convert_to<Exponent>();
}

Monomial prime_powers(const Rational& x) {
  constexpr int kLargestTried = 200;
  Monomial result;
  for (const int side : {1, -1}) {
    auto rest = side == 1 ? numerator(x) : denominator(x);
    for (int p = 2; p <= kLargestTried && rest > 1; ++p) {
      const auto count = static_cast<int>(mpz_remove(rest.backend().data(), rest.backend().data(),
                                                     decltype(rest)(p).backend().data()));
      if (count > 0) result = product(result, {{p, kWhole}}, side * count);
    }
    if (rest > 1) result = product(result, {{Term(Rational(rest)), kWhole}}, side);
  }
  return result;
}

Term power_term(Term atom, Exponent exponent) {
  if (exponent == 0) return 1;
  const Term n(Rational(exponent, kWhole));
  if (atom->op == fn::kExp) return make(fn::kExp, n * atom->args[0]);
  return exponent == kWhole / 2 ? make(fn::kSqrt, atom) : pow(atom, n);
}

const Polynomial& NormalForm::of(Term term) {
  if (const auto found = forms_.find(term); found != forms_.end()) return found->second;
  if (term->depth > kDeepestNormalForm) throw Unevaluable("the expression is too deep to simplify");
  Polynomial form = compute(term);
  count_work(form.parts.size() / 4);
  return forms_.emplace(term, std::move(form)).first->second;
}

void NormalForm::count_work(std::size_t parts) {
  work_ += parts;
  if (work_ > kMostWork) throw Unevaluable("the expression is too large to simplify");
}

Polynomial NormalForm::compute(Term term) {
  if (arity(term->op) == 0 || term->op > Op::kMax || term->op == Op::kNot) return atom(term);
  if (term->op == Op::kFunction && term->op.function().expansion != nullptr)
    return of(term->op.function().expansion(term->args[0]));
  const Polynomial& a = of(term->args[0]);
  if (term->op == Op::kNeg) return Polynomial() - a;
  if (term->op == Op::kFunction) return function(term->op.function(), a);
  if (term->op == Op::kDiv) return times(a, reciprocal(term->args[1]));
  const Polynomial& b = of(term->args[1]);
  if (term->op == Op::kAdd) return a + b;
  if (term->op == Op::kSub) return a - b;
  if (term->op == Op::kMul) return times(a, b);
  if (term->op == Op::kPow) {
    if (b.constant() && as_exponent(*b.constant())) return power(a, *b.constant());
    if (over_box_.is_positive(term->args[0])) return exponential(times(b, logarithm(a)));
  }
  return atom(make(term->op, term_of(a), term_of(b)));
}

// Factor by factor, so that fractions which share one have a small common denominator.
Polynomial NormalForm::reciprocal(Term term) {
  const auto& [a, b, c] = term->args;
  if (term->op == Op::kMul) return times(reciprocal(a), reciprocal(b));
  const bool is_repeated =
      term->op == Op::kPow && b->is_integer() && *b->value > 0 && *b->value <= kLargestPower;
  return is_repeated ? power(reciprocal(a), *b->value) : power(of(term), -1);
}

Polynomial NormalForm::atom(Term term) {
  if (term->op == Op::kUndefined) throw Unevaluable("an undefined term has no normal form");
  return term->value ? Polynomial(*term->value) : Polynomial(1, {{term, kWhole}});
}

Term NormalForm::sum_as_atom(const Polynomial& p) {
  const Term term = term_of(p);
  const bool is_atom = p.parts.size() == 1 && p.parts.begin()->first == Monomial{{term, kWhole}};
  if (!is_atom) sums_.emplace(term, p);
  return term;
}

// Whole powers of a prime go into the coefficient, those of a sum are multiplied out, and cos²
// becomes 1 − sin².
Polynomial NormalForm::reduce(const Polynomial& p) {
  count_work(p.parts.size());
  Polynomial result;
  for (const auto& [monomial, coefficient] : p.parts) {
    const auto reducible = std::ranges::find_if(monomial, [this](const auto& factor) {
      if (factor.first->value) return factor.second < 0 || factor.second >= kWhole;
      if (factor.first->op == fn::kCos) return factor.second >= 2 * kWhole;
      return factor.second >= kWhole && sums_.contains(factor.first);
    });
    if (reducible == monomial.end()) {
      result.add(monomial, coefficient);
      continue;
    }
    const Term base = reducible->first;
    auto taken = floor_of(Rational(reducible->second, kWhole)).convert_to<long>();
    Polynomial expansion;
    if (base->value) {
      expansion = Polynomial(whole_power(*base->value, taken));
    } else if (base->op == fn::kCos) {
      taken = 2;
      expansion = one() - Polynomial(1, {{make(fn::kSin, base->args[0]), 2 * kWhole}});
    } else {
      expansion = power(sums_.at(base), taken);
    }
    const Polynomial others(coefficient, product(monomial, {{base, taken * kWhole}}, -1));
    result = std::move(result) + times(others, expansion);
  }
  return result;
}

Factored NormalForm::factor(Polynomial p) {
  Monomial monomial;
  for (Monomial common = p.content(); !common.empty(); common = p.content()) {
    monomial = product(monomial, common);
    p = times(p, Polynomial(1, product({}, common, -1)));
  }
  if (p.is_zero()) return {};
  Rational coefficient = p.parts.begin()->second;
  p = p * Polynomial(1 / coefficient);
  // Either sign is right. The one that makes the rest positive lets roots and logarithms split.
  if (p.parts.size() > 1 && Encloser(inner_point(box_))(term_of(p)).high < 0) {
    return {-coefficient, monomial, Polynomial() - p};
  }
  return {coefficient, monomial, p};
}

// A variable x that is never positive becomes −1 times the atom −x, which has roots and a
// logarithm.
Factored NormalForm::with_negatives_turned(Factored parts) {
  Monomial turned;
  for (const auto& [base, exponent] : parts.monomial) {
    const bool turns = base->op == Op::kVariable && exponent % kWhole == 0 &&
                       over_box_(base).low < 0 && over_box_(base).high <= 0;
    if (turns && exponent / kWhole % 2 != 0) parts.coefficient = -parts.coefficient;
    const Term positive = turns ? sum_as_atom(Polynomial(-1, {{base, kWhole}})) : base;
    turned = product(turned, {{positive, exponent}});
  }
  parts.monomial = std::move(turned);
  return parts;
}

bool NormalForm::has_positive_atoms(const Factored& parts, bool strictly) {
  return parts.coefficient > 0 && std::ranges::all_of(parts.monomial, [&](const auto& factor) {
           if (strictly && factor.second > 0) return over_box_.is_positive(factor.first);
           return factor.second % kWhole != 0 || over_box_.is_non_negative(factor.first);
         });
}

Polynomial NormalForm::power(const Polynomial& p, const Rational& exponent) {
  const bool whole = denominator(exponent) == 1;
  if (whole && exponent >= 0) {
    if (exponent == 0) return one();
    const auto n = exponent.convert_to<long>();
    const Polynomial half = power(p, n / 2);
    return n % 2 == 0 ? times(half, half) : times(times(half, half), p);
  }
  const Factored parts = whole ? factor(p) : with_negatives_turned(factor(p));
  if (parts.rest.is_zero()) {
    if (exponent < 0) throw Unevaluable("an undefined term has no normal form");
    return {};
  }
  // The root of a product splits if no factor is negative. The whole is not, so the last factor is
  // not either if the others are positive.
  const bool splits =
      whole || has_positive_atoms(parts, true) ||
      (has_positive_atoms(parts, false) && over_box_.is_non_negative(term_of(parts.rest)));
  if (splits) return power_of_parts(parts, exponent);
  return power_of_parts({1, {{sum_as_atom(p), kWhole}}, one()}, exponent);
}

Polynomial NormalForm::power_of_parts(const Factored& parts, const Rational& exponent) {
  Monomial monomial = parts.monomial;
  if (!parts.rest.constant()) monomial = product(monomial, {{sum_as_atom(parts.rest), kWhole}});
  Rational coefficient = 1;
  if (denominator(exponent) == 1) {
    coefficient = whole_power(parts.coefficient, exponent.convert_to<long>());
  } else {
    monomial = product(monomial, prime_powers(parts.coefficient));
  }
  for (auto& factor : monomial) {
    const std::optional<Exponent> scaled = as_exponent(exponent * factor.second / kWhole);
    if (!scaled) throw Unevaluable("an exponent is too awkward");
    factor.second = *scaled;
  }
  return reduce(Polynomial(coefficient, monomial));
}

Term NormalForm::term_of(const Polynomial& p) {
  if (const std::optional<Rational> value = p.constant()) return Term(*value);
  const Term base = p.atoms().front();
  const std::map<Exponent, Polynomial> powers = p.in_powers_of(base);
  Term result = 0;
  Exponent above = powers.rbegin()->first;
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (auto next = powers.rbegin(); next != powers.rend(); ++next) {
    result = result * power_term(base, above - next->first) + term_of(next->second);
    above = next->first;
  }
  return result * power_term(base, above);
}

}  // namespace lemmata::language
