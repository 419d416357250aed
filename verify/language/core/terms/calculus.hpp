#pragma once

#include <vector>

#include "lemmata/language/core/terms/term.hpp"

namespace lemmata::language {

/// Where `term` and the result are both defined along a segment in the variable's direction, the
/// result is the derivative there. It is kUndefined for a term that may jump.
Term derivative(Term term, int variable);

/// A formula that must be true wherever `guard` is.
struct Condition {
  Term guard;
  Term formula;

  bool operator==(const Condition&) const = default;
};

/// A term is defined at a point if each of these holds there, given those before it.
std::vector<Condition> conditions_of(Term term);

struct Limit {
  Term value;                ///< None if it is infinite or unknown.
  std::vector<Term> needed;  ///< The limit is right where these terms are defined.
};

/// As the variable tends to `end`, or with no `end` to the infinity of this sign. For a term that
/// is defined, and has a derivative, on the way there.
Limit limit(Term term, int variable, Term end, int sign_of_infinity);

}  // namespace lemmata::language
