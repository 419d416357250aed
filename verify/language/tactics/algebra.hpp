#pragma once

// Other ways to write a term, in which its sign may be plainer. The kernel checks each one.

#include <functional>
#include <vector>

#include "lemmata/language/core/terms/normal_form.hpp"

namespace lemmata::language {

/// 1 or −1 if a term seems never to have the other sign, and otherwise 0.
using SignGuess = std::function<int(Term)>;

/// Factors that seem not to be negative, times what is left of the numerator.
Term factored(NormalForm& normal, const Box& box, Term term, const SignGuess& sign);

/// Squares, plus monomials that are not negative on the box. None if completing squares fails.
Term sum_of_squares(NormalForm& normal, const Box& box, const Polynomial& p);

}  // namespace lemmata::language
