#pragma once

// Polynomials in a goal's variables, and the goals that are made of them.

#include <optional>

#include "lemmata/language/core/terms/normal_form.hpp"
#include "lemmata/language/kernel/goal.hpp"

namespace lemmata::language {

/// In Horner's form.
Term horner_term(const Polynomial& p);

/// Whether each exponent is positive.
bool is_proper(const Monomial& monomial);

/// Whether each atom is a variable, to a whole and positive power.
bool is_in_variables(const Polynomial& p);

bool has_roots(const Polynomial& p);

int total_degree(const Monomial& monomial);
int total_degree(const Polynomial& p);
std::map<int, Polynomial> parts_by_degree(const Polynomial& p);

/// None unless the term's normal form is a polynomial in the variables.
std::optional<Polynomial> polynomial_of(NormalForm& normal, Term term);

/// Whether the term is made by arithmetic and rational powers alone.
bool is_algebraic(Term term);

/// 1 or −1 if the term seems never to have the other sign where the goal's inequalities hold, and
/// otherwise 0.
int likely_sign(const Goal& goal, Term term);

}  // namespace lemmata::language
