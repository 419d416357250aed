#include "lemmata/language/tactics/algebra.hpp"

#include <bit>
#include <numeric>

namespace lemmata::language {
namespace {

constexpr int kMostSteps = 400;
constexpr std::size_t kMostPairedAtoms = 6;
constexpr Exponent kHighestDegree = 60 * kWhole;

bool is_proper(const Monomial& monomial) {
  return std::ranges::all_of(monomial, [](const auto& factor) { return factor.second > 0; });
}

/// The quotient, and what is left when the divisor's first monomial no longer divides.
std::pair<Polynomial, Polynomial> long_division(Polynomial p, const Polynomial& divisor) {
  const auto& [leading, coefficient] = *divisor.parts.begin();
  Polynomial quotient;
  for (int step = 0; step < kMostSteps && !p.is_zero(); ++step) {
    const Monomial ratio = product(p.parts.begin()->first, leading, -1);
    if (!is_proper(ratio)) break;
    const Polynomial part(p.parts.begin()->second / coefficient, ratio);
    p = std::move(p) - part * divisor;
    quotient = std::move(quotient) + part;
  }
  return {quotient, p};
}

std::optional<Polynomial> divide(const Polynomial& p, const Polynomial& divisor) {
  auto [quotient, remainder] = long_division(p, divisor);
  if (!remainder.is_zero()) return std::nullopt;
  return std::move(quotient);
}

/// gcd(p, p′) for a polynomial in one atom.
Polynomial repeated_part(Polynomial p, Term atom) {
  Polynomial q;
  for (const auto& [monomial, coefficient] : p.parts) {
    q.add(monomial, coefficient * exponent_of(monomial, atom));
  }
  for (int step = 0; step < kMostSteps && !q.is_zero(); ++step) {
    q = q * Polynomial(1 / q.parts.begin()->second);
    p = long_division(std::move(p), q).second;
    std::swap(p, q);
  }
  return p;
}

std::vector<Polynomial> likely_divisors(NormalForm& normal, const Box& box, const Factored& parts) {
  std::vector<Polynomial> divisors;
  for (const auto& factor : parts.monomial) {
    if (factor.second < 0) divisors.push_back(normal.of(factor.first));
  }
  const std::vector<Term> atoms = parts.rest.atoms();
  if (atoms.size() == 1 &&
      exponent_of(parts.rest.parts.begin()->first, atoms[0]) <= kHighestDegree) {
    const Polynomial repeated = repeated_part(parts.rest, atoms[0]);
    divisors.push_back(repeated_part(repeated, atoms[0]));
    divisors.push_back(repeated);
  }
  for (std::size_t i = 0; i < std::min(atoms.size(), kMostPairedAtoms); ++i) {
    const Polynomial x(1, {{atoms[i], kWhole}});
    divisors.push_back(x - Polynomial(1));
    for (std::size_t j = 0; j < i; ++j) {
      for (const int sign : {-1, 1}) divisors.push_back(x + Polynomial(sign, {{atoms[j], kWhole}}));
    }
    if (atoms[i]->op == Op::kVariable) {
      const Range& range = box[std::countr_zero(atoms[i]->uses)];
      for (const Term end : {range.low.at, range.high.at}) {
        if (end) divisors.push_back(x - normal.of(end));
      }
    }
    const std::map<Exponent, Polynomial> coefficients = parts.rest.in_powers_of(atoms[i]);
    divisors.push_back(normal.factor(coefficients.rbegin()->second).rest);
    divisors.push_back(normal.factor(coefficients.begin()->second).rest);
  }
  std::erase_if(divisors, [](const Polynomial& p) { return p.parts.size() < 2; });
  return divisors;
}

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

Term factored(NormalForm& normal, const Box& box, Term term, const SignGuess& sign) {
  Factored parts = normal.factor(normal.of(term));
  if (parts.rest.is_zero()) return 0;
  Monomial factors = parts.monomial;
  for (const Polynomial& divisor : likely_divisors(normal, box, parts)) {
    while (const std::optional<Polynomial> quotient = divide(parts.rest, divisor)) {
      parts.rest = *quotient;
      factors = product(factors, {{normal.term_of(divisor), kWhole}});
    }
  }
  Term outside = 1;
  Polynomial rest = parts.rest * Polynomial(parts.coefficient);
  for (auto [base, exponent] : factors) {
    const bool odd = exponent % kWhole == 0 && exponent / kWhole % 2 != 0;
    const int side = exponent % kWhole == 0 ? sign(base) : 1;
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
