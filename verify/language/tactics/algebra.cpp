#include "lemmata/language/tactics/algebra.hpp"

#include <numeric>

#include "lemmata/language/core/terms/fold.hpp"
#include "lemmata/language/tactics/constraints/irreducible.hpp"
#include "lemmata/language/tactics/polynomial/forms.hpp"

namespace lemmata::language {
namespace {

constexpr int kMostSteps = 400;

/// The greedy completion of squares, from the first monomial down.
class Squares {
 public:
  Squares(NormalForm& normal, const Box& box, const Polynomial& p)
      : normal_(normal), over_box_(box) {
    for (const auto& part : p.parts) {
      for (const auto& [atom, exponent] : part.first) {
        const Exponent start = atom->op == fn::kExp ? 0 : kWhole;
        Exponent& unit = units_.try_emplace(atom, start).first->second;
        unit = std::gcd(unit, exponent);
      }
    }
  }

  /// With `sparing`, a square takes in only the terms whose own squares are there to pay for them.
  Term complete(Polynomial p, bool sparing) const {
    Term sum = 0;
    for (int step = 0; step < kMostSteps && !p.is_zero(); ++step) {
      const auto [leading, coefficient] = *p.parts.begin();
      const std::optional<Monomial> root = root_of(leading);
      if (coefficient < 0 || !root) {
        const Term alone = normal_.term_of(Polynomial(coefficient, leading));
        if (!over_box_.is_non_negative(alone)) return {};
        sum = sum + alone;
        p.parts.erase(leading);
        continue;
      }
      const Polynomial base = base_of_square(p, *root, sparing);
      sum = sum + Term(coefficient) * pow(normal_.term_of(base), 2);
      p = std::move(p) - Polynomial(coefficient) * base * base;
    }
    return p.is_zero() ? sum : Term();
  }

 private:
  [[nodiscard]] std::optional<Monomial> root_of(Monomial monomial) const {
    for (auto& [atom, exponent] : monomial) {
      if (exponent % (2 * units_.at(atom)) != 0) return std::nullopt;
      exponent /= 2;
    }
    return monomial;
  }

  static Polynomial base_of_square(const Polynomial& p, const Monomial& root, bool sparing) {
    Polynomial base(1, root);
    for (auto part = std::next(p.parts.begin()); part != p.parts.end(); ++part) {
      const Monomial partner = product(part->first, root, -1);
      if (!is_proper(partner) || (sparing && !p.parts.contains(product(partner, partner))))
        continue;
      // What the square has already put on this monomial needs no partner.
      const Polynomial so_far = base * base;
      const auto there = so_far.parts.find(part->first);
      const Rational wanted = part->second / p.parts.begin()->second;
      base.add(partner, (there == so_far.parts.end() ? wanted : wanted - there->second) / 2);
    }
    return base;
  }

  NormalForm& normal_;
  Encloser over_box_;
  std::map<Term, Exponent> units_;
};

}  // namespace

Term monomial_sum(const Polynomial& p) {
  Term sum = 0;
  for (const auto& [monomial, coefficient] : p.parts) {
    Term part(coefficient);
    for (const auto& [atom, exponent] : monomial) part = part * power_term(atom, exponent);
    sum = sum + part;
  }
  return sum;
}

Term factored(NormalForm& normal, const Goal& goal, Term term) {
  const Factored parts = normal.factor(normal.of(term));
  if (parts.rest.is_zero()) return 0;
  const Irreducibles irreducibles = factorisation_of(parts.rest);
  Rational coefficient = parts.coefficient * irreducibles.coefficient;
  Monomial factors = parts.monomial;
  for (const auto& [factor, times] : irreducibles.factors) {
    const Factored scaled = normal.factor(factor);  // As it would stand in a denominator.
    coefficient *= whole_power(scaled.coefficient, times);
    if (!scaled.rest.constant())
      factors = product(factors, {{normal.term_of(scaled.rest), kWhole}}, times);
  }
  Polynomial rest(coefficient);
  Term outside = 1;
  for (auto [base, exponent] : factors) {
    const bool odd = exponent % kWhole == 0 && exponent / kWhole % 2 != 0;
    int side = exponent % kWhole == 0 ? likely_sign(goal, base) : 1;
    // A function may cancel a polynomial beyond what doubles tell. The other factors then settle
    // which sign it needs.
    if (exponent == kWhole && side > 0 && !is_algebraic(base) && likely_sign(goal, -base) > 0)
      side = 0;
    if (odd && side == 0) {
      rest = rest * normal.of(base);
      exponent -= kWhole;
    }
    if (odd && side < 0) rest = Polynomial() - rest;
    outside = outside * power_term(side < 0 ? -base : base, exponent);
  }
  return outside * normal.term_of(rest);
}

Term sum_of_squares(NormalForm& normal, const Box& box, const Polynomial& p) {
  constexpr std::size_t kMostMonomials = 120;
  if (p.parts.size() > kMostMonomials) return {};
  const Squares squares(normal, box, p);
  const Term sparing = squares.complete(p, true);
  return sparing ? sparing : squares.complete(p, false);
}

}  // namespace lemmata::language
