#pragma once

// The order of symmetric matrices.

#include "lemmata/language/core/evaluate/elimination.hpp"
#include "lemmata/language/core/evaluate/matrices.hpp"

namespace lemmata::language {

/// The truth of: the square matrix is symmetric, and positive semidefinite or `strictly` definite.
/// Without variables that is decided, or it throws Unevaluable. No entry is undefined.
Term is_positive(const Value<Term>& a, bool strictly);

/// The same in any arithmetic. In doubles, what is within rounding of `scale` counts as 0.
template <class S>
S is_positive(const Value<S>& a, bool strictly, const S& scale) {
  if constexpr (std::same_as<S, Term>) {
    return is_positive(a, strictly);
  } else {
    const std::optional<std::vector<S>> values = Scalars<S>::eigenvalues(a);
    if (!values) return Scalars<S>::apply(Op::kLess, S(1), S(0));
    return Scalars<S>::apply(strictly ? Op::kLess : Op::kLessEqual, scale, scale + values->front());
  }
}

}  // namespace lemmata::language
