#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "lemmata/language/core/terms/term.hpp"

namespace lemmata::language {

/// An exponent, counted in parts of kWhole so that roots are exact too.
using Exponent = std::int64_t;
inline constexpr Exponent kWhole = 720720;  // Divisible by 1, ..., 16.

/// A product of powers of terms, its atoms, with the latest atom first. No exponent is zero.
using Monomial = std::vector<std::pair<Term, Exponent>>;

/// a·b^n
Monomial product(const Monomial& a, const Monomial& b, int n = 1);
Exponent exponent_of(const Monomial& monomial, Term atom);

/// The lexicographic order, greatest first.
struct Leads {
  bool operator()(const Monomial& a, const Monomial& b) const;
};

/// A sum of monomials with rational coefficients, none of them zero. Exponents may be negative or
/// fractions. A product that is too large throws Unevaluable.
struct Polynomial {
  std::map<Monomial, Rational, Leads> parts;

  Polynomial() = default;
  explicit Polynomial(const Rational& coefficient, const Monomial& monomial = {}) {
    add(monomial, coefficient);
  }

  void add(const Monomial& monomial, const Rational& coefficient);

  [[nodiscard]] bool is_zero() const { return parts.empty(); }
  [[nodiscard]] std::optional<Rational> constant() const;
  [[nodiscard]] std::vector<Term> atoms() const;  ///< Latest first.
  /// The least power of each atom.
  [[nodiscard]] Monomial content() const;
  /// The coefficient of each power of the atom.
  [[nodiscard]] std::map<Exponent, Polynomial> in_powers_of(Term atom) const;
};

Polynomial operator+(Polynomial a, const Polynomial& b);
Polynomial operator-(Polynomial a, const Polynomial& b);
Polynomial operator*(const Polynomial& a, const Polynomial& b);

}  // namespace lemmata::language
