#pragma once

// The exact verdict on one point of a claim's domain.

#include <functional>
#include <string>
#include <vector>

#include "lemmata/language/core/evaluate/evaluator.hpp"

namespace lemmata::language {

/// A value for each variable.
template <class S>
using Assignment = std::vector<Value<S>>;

struct Judgement {
  enum class Kind { kHolds, kOutside, kViolated, kUndefined, kUndecided };

  Kind kind = Kind::kUndecided;
  /// The comparison that fails, the operation that is undefined, or the doubt.
  std::string detail;
  bool exact = false;  ///< Rational arithmetic was enough.

  [[nodiscard]] bool refutes() const { return kind == Kind::kViolated || kind == Kind::kUndefined; }
};

/// kHolds if the point is in the domain and meets the assumptions. It binds the variables whose
/// values are not yet these.
Judgement judge_hypotheses(const Problem& problem, Evaluator<Term>& evaluator,
                           const Assignment<Term>& point);

/// The same, and then the statement.
Judgement judge(const Problem& problem, Evaluator<Term>& evaluator, const Assignment<Term>& point);

/// With terms of its own, and again at a higher precision if it is undecided.
Judgement judge(const Problem& problem, const Assignment<Rational>& point);

/// For a statement without variables.
Judgement judge_constants(const Problem& problem);

/// A quick answer for scalar variables: kHolds, kOutside, or else kUndecided.
Judgement::Kind screen(const Problem& problem, Evaluator<Span>& evaluator,
                       const std::vector<Span>& point);

template <class To, class From>
Assignment<To> converted(const Assignment<From>& point) {
  Assignment<To> result;
  for (const Value<From>& value : point)
    result.push_back(value.map([](const From& x) { return To(x); }));
  return result;
}

}  // namespace lemmata::language
