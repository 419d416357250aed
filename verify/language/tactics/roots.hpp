#pragma once

#include <vector>

#include "lemmata/language/core/terms/term.hpp"

namespace lemmata::language {

/// Closed forms at which a term in this one variable may be 0: those of linear and quadratic
/// equations, of cubics with one real root, and of single powers, in the variable or in a function
/// of it that can be undone. They are guesses, and may be undefined. Throws Unevaluable if the term
/// is too large to simplify.
std::vector<Term> roots_of(Term term, int variable);

/// The same for a term with other variables too, which the closed forms may use.
std::vector<Term> closed_forms_for(Term term, int variable);

}  // namespace lemmata::language
