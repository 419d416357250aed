#pragma once

#include <map>

#include "lemmata/language/core/terms/box.hpp"
#include "lemmata/language/core/terms/polynomial.hpp"

namespace lemmata::language {

/// coefficient·monomial·rest, where no atom divides `rest` and its first coefficient is ±1.
struct Factored {
  Rational coefficient;
  Monomial monomial;
  Polynomial rest;
};

/// Exact algebra on terms. An atom is a variable, a prime, a function of a normal form, or a sum
/// that stands under a root or below a fraction bar. It knows the laws of powers, exponentials,
/// logarithms and sums of angles.
///
/// A normal form has the term's value at every point of the box where the term is defined. Equal
/// functions may still have different forms. What is too large throws Unevaluable.
class NormalForm {
 public:
  explicit NormalForm(Box box) : box_(std::move(box)), over_box_(box_) {}
  NormalForm(const NormalForm&) = delete;
  NormalForm& operator=(const NormalForm&) = delete;

  const Polynomial& of(Term term);

  /// Puts it over a common denominator, which goes into the monomial.
  Factored factor(Polynomial p);

  bool is_zero(Term term) { return factor(of(term)).rest.is_zero(); }

  /// In Horner's form.
  Term term_of(const Polynomial& p);

 private:
  Polynomial compute(Term term);
  void count_work(std::size_t parts);
  Polynomial reciprocal(Term term);
  Polynomial atom(Term term);
  Term sum_as_atom(const Polynomial& p);
  Polynomial times(const Polynomial& a, const Polynomial& b) { return reduce(a * b); }
  Polynomial reduce(const Polynomial& p);
  Polynomial power(const Polynomial& p, const Rational& exponent);
  Polynomial power_of_parts(const Factored& parts, const Rational& exponent);
  Factored with_negatives_turned(Factored parts);
  bool has_positive_atoms(const Factored& parts, bool strictly);

  // In normal_functions.cpp.
  Polynomial function(const Function& f, const Polynomial& p);
  Polynomial absolute_value(const Polynomial& p);
  bool is_a_step_above_zero(const Polynomial& p);
  Polynomial exponential(const Polynomial& p);
  Polynomial logarithm(const Polynomial& p);
  Polynomial odd_function(Op op, const Polynomial& p);
  Polynomial error_complement(const Polynomial& p);
  std::pair<Polynomial, Polynomial> sine_and_cosine(const Polynomial& p);
  Polynomial sine_of_turn(Rational half_turns);

  Box box_;
  Encloser over_box_;
  std::map<Term, Polynomial> forms_;
  std::map<Term, Polynomial> sums_;  ///< What the atoms that are sums stand for.
  std::size_t work_ = 0;
};

/// A positive number as powers of integers, which are primes unless they are large.
Monomial prime_powers(const Rational& x);

Term power_term(Term atom, Exponent exponent);

/// None unless it is a modest number of parts of kWhole.
std::optional<Exponent> as_exponent(const Rational& x);

}  // namespace lemmata::language
