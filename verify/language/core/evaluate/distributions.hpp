#pragma once

// Functions of a vector of probabilities or of scores, for any scalar of arithmetic.hpp.

#include "lemmata/language/core/evaluate/matrices.hpp"

namespace lemmata::language {

/// `otherwise`, unless x is 0. Only the one that counts has to be defined.
template <class S>
S unless_zero(const S& x, const S& at_zero, const S& otherwise) {
  using A = Scalars<S>;
  const S is_zero = A::apply(Op::kEqual, x, S(0));
  if (const std::optional<bool> known = A::known(is_zero)) return *known ? at_zero : otherwise;
  return A::apply(Op::kIf, is_zero, at_zero, otherwise);
}

/// A number p stands for the law (p, 1 − p).
template <class S>
Value<S> as_law(Value<S> p) {
  if (p.axes != kNumberAxes) return p;
  Value<S> law(2, 1, p(0, 0), kVectorAxes);
  law.entries[1] = S(1) - p(0, 0);
  return law;
}

template <class S>
S entropy(const Value<S>& p) {
  S sum = S(0);
  for (const S& x : as_law(p).entries)
    sum = sum - unless_zero(x, S(0), x * Scalars<S>::apply(fn::kLog, x));
  return sum;
}

/// Undefined where an entry is negative, or the divergence infinite. The sizes agree.
template <class S>
S divergence(const Value<S>& first, const Value<S>& second) {
  using A = Scalars<S>;
  const Value<S> p = as_law(first);
  const Value<S> q = as_law(second);
  S sum = S(0);
  for (int i = 0; i < p.size(); ++i) {
    const S& x = p.entries[i];
    const S& y = q.entries[i];
    sum = sum + unless_zero(x, S(0) * A::apply(fn::kSqrt, y),
                            x * (A::apply(fn::kLog, x) - A::apply(fn::kLog, y)));
  }
  return sum;
}

/// exp(x − shift), with a shift that keeps doubles from overflowing. Exact terms need none.
template <class S>
std::pair<Value<S>, S> shifted_exponentials(const Value<S>& x) {
  const S shift = std::same_as<S, Term> ? S(0) : Matrices<S>::reduce(Op::kMax, x);
  return {x.map([&shift](const S& entry) { return Scalars<S>::apply(fn::kExp, entry - shift); }),
          shift};
}

template <class S>
Value<S> softmax(const Value<S>& x) {
  const Value<S> weights = shifted_exponentials(x).first;
  const S total = Matrices<S>::reduce(Op::kAdd, weights);
  return weights.map([&total](const S& w) { return Scalars<S>::apply(Op::kDiv, w, total); });
}

template <class S>
S log_sum_exp(const Value<S>& x) {
  const auto [weights, shift] = shifted_exponentials(x);
  return shift + Scalars<S>::apply(fn::kLog, Matrices<S>::reduce(Op::kAdd, weights));
}

}  // namespace lemmata::language
