#pragma once

#include "lemmata/language/core/terms/polynomial.hpp"

namespace lemmata::language {

/// coefficient·∏ factor^times
struct Irreducibles {
  Rational coefficient = 1;
  std::vector<std::pair<Polynomial, int>> factors;
};

/// Over the rationals, with each atom as a variable of its own. A polynomial that is large, or has
/// a negative exponent, is left whole.
Irreducibles factorisation_of(const Polynomial& p);

}  // namespace lemmata::language
