#pragma once

#include "lemmata/language/core/tree.hpp"
#include "lemmata/language/kernel/induction/indexed.hpp"

namespace lemmata::language {

/// A number or a condition as a term with the same value and domain, in which sums, entries and
/// elements stay Indexed. Throws Unevaluable for matrices and for most built-in functions of
/// arrays.
Term indexed_term(const Problem& problem, const Expr& expr, const std::vector<Term>& locals = {});

}  // namespace lemmata::language
