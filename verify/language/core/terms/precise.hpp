#pragma once

// Terms on multiprecision intervals.

#include <optional>
#include <string>

#include "lemmata/language/core/terms/box.hpp"

namespace lemmata::language {

/// An enclosure at the working precision, of a term without variables.
const Interval& interval_of(Term term);

/// interval_of, rounded outward.
Span tight_span(Term term);

/// The sign of a term without variables, from intervals of rising precision and from its normal
/// form. None if it stays undecided. It says nothing of a term that is undefined.
std::optional<int> sign_of(Term term);

/// taylor_enclosure at the working precision, rounded outward.
Span precise_taylor_enclosure(Term term, const Box& box, int order);

/// The value of a term without variables, to this many significant digits.
std::string approximate_text(Term term, int digits);

/// The floor of the term, or the integer after it. Throws Unevaluable if the precision is too low.
Term floor_above(Term term);

/// The working precision times `factor`, but raised no further than MPFR's functions stay quick.
int finer_bits(int factor);

}  // namespace lemmata::language
