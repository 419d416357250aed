#pragma once

#include "lemmata/language/core/terms/box.hpp"
#include "lemmata/language/core/terms/calculus.hpp"

namespace lemmata::language {

/// taylor_enclosure in the arithmetic E. `over_box` and `at_centre` enclose a term, and `offset`
/// encloses a variable's distance from the centre.
template <class E, class Over, class Offset>
E taylor_form(Term term, const Box& box, int order, Over& over_box, Over& at_centre,
              const Offset& offset) {
  const std::vector<int> free = free_variables(term->uses, box);
  if (order > 1 && free.size() != 1) return E::indeterminate();
  // Each zero product brings in the doubt of a term that may be undefined somewhere in the box.
  E sum = 0 * over_box(term);
  std::vector<Term> below_order{term};
  for (const int i : free) {
    Term next = derivative(term, i);
    for (int k = 1; k < order; ++k) {
      sum = sum + 0 * over_box(next);
      below_order.push_back(next);
      next = derivative(next, i);
    }
    E remainder = over_box(next) * pow(offset(i), E(order));
    for (int k = 2; k <= order; ++k) remainder = remainder / k;
    sum = sum + remainder;
  }
  E factorial = 1;
  for (int k = 1; k < std::ssize(below_order); ++k) {
    factorial = factorial * k;
    sum = sum + at_centre(below_order[k]) * pow(offset(free[0]), E(k)) / factorial;
  }
  return sum + at_centre(term);
}

}  // namespace lemmata::language
