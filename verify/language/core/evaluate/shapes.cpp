// The part of the evaluator that makes a value from a type alone: a bare I, an empty sum or
// product, and the result of an undefined condition.

#include "lemmata/language/core/evaluate/elimination.hpp"
#include "lemmata/language/core/evaluate/evaluator.hpp"

namespace lemmata::language {

template <class S>
int Evaluator<S>::value_of(const Size& size) {
  S count = from_long<S>(size.constant);
  for (const Size::Part& part : size.parts) {
    if (!part.value) throw Unevaluable("the size of a matrix with no terms is not known");
    const V value = call(*part.value, {locals_.begin(), locals_.begin() + part.locals});
    count = count + from_long<S>(part.times) * Matrices<S>::scalar(*part.value, value);
  }
  const std::optional<long> n = Scalars<S>::integer(count);
  if (!n || *n < 1 || *n > kMostEntries) throw Unevaluable("a matrix with no terms has no size");
  return static_cast<int>(*n);
}

template <class S>
Value<S> Evaluator<S>::filled(const Expr& expr, const S& entry) {
  if (!expr.shape) throw Unevaluable("the size of a matrix with no terms is not known");
  const int rows = value_of(expr.shape->rows);
  const int cols = value_of(expr.shape->cols);
  if (rows > kMostEntries / cols) throw Unevaluable("a matrix is over the limit of its entries");
  return {rows, cols, entry, expr.shape->axes};
}

template <class S>
Value<S> Evaluator<S>::identity_like(const Expr& expr) {
  V result = filled(expr, S(0));
  Matrices<S>::require_square(expr, result);
  for (int i = 0; i < result.rows; ++i) result(i, i) = S(1);
  return result;
}

template <class S>
Value<S> Evaluator<S>::undefined_like(const Expr& expr, const S& undefined) {
  return expr.shape ? filled(expr, undefined) : V(undefined);
}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define LEMMATA_INSTANTIATE(S)                                      \
  template int Evaluator<S>::value_of(const Size&);                 \
  template Value<S> Evaluator<S>::filled(const Expr&, const S&);    \
  template Value<S> Evaluator<S>::identity_like(const Expr&);       \
  template Value<S> Evaluator<S>::undefined_like(const Expr&, const S&);
LEMMATA_INSTANTIATE(double)
LEMMATA_INSTANTIATE(Span)
LEMMATA_INSTANTIATE(Term)
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

}  // namespace lemmata::language
