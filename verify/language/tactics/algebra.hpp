#pragma once

// Other ways to write a term, in which its sign may be plainer. The kernel checks each one.

#include "lemmata/language/core/terms/normal_form.hpp"
#include "lemmata/language/kernel/goal.hpp"

namespace lemmata::language {

/// With its monomials written out one by one.
Term monomial_sum(const Polynomial& p);

/// Factors that seem not to be negative where the goal says anything, times what is left of the
/// numerator.
Term factored(NormalForm& normal, const Goal& goal, Term term);

/// Squares, plus monomials that are not negative on the box. None if completing squares fails.
Term sum_of_squares(NormalForm& normal, const Box& box, const Polynomial& p);

}  // namespace lemmata::language
