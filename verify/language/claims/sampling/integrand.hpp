#pragma once

#include "lemmata/language/kernel/judge.hpp"

namespace lemmata::language {

/// A number outside any TermPool: exact if it is rational, and enclosed in any case.
struct Constant {
  std::optional<Rational> exact;
  Span span;
};

/// What one `prob` or `mean` averages, at one point of the claim's domain.
struct Integrand {
  const Problem& problem;
  const Assignment<Rational>& point;
  const Expr& body;
  Assignment<Constant> locals;  ///< The parameters and counters around it.

  /// Binds the point, and returns the locals.
  Assignment<Span> bind(Evaluator<Span>& evaluator) const;
  /// The same, in the current TermPool.
  Assignment<Term> bind(Evaluator<Term>& evaluator) const;
};

}  // namespace lemmata::language
