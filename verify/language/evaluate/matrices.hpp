#pragma once

#include "lemmata/language/evaluate/arithmetic.hpp"
#include "lemmata/language/syntax/tree.hpp"

namespace lemmata::language {

/// The operators and built-in functions on values. Shapes that do not fit throw BadInput, which
/// points at `expr`.
template <class S>
struct Matrices {
  using V = Value<S>;

  static V binary(const Expr& expr, Op op, const V& a, const V& b);
  static V builtin(const Expr& expr, const std::vector<V>& args);
  static S reduce(Op op, const V& a);

  static const S& scalar(const Expr& expr, const V& a);
  static long whole(const Expr& expr, const V& a);
  /// A size of a matrix.
  static int dimension(const Expr& expr, const V& a);
  /// From 0, given one that counts from 1 up to `count`.
  static int position(const Expr& expr, const V& a, int count);

  static V transpose(const V& a);
  /// The shapes fit.
  static V multiply(const V& a, const V& b);
  /// Of a matrix without variables.
  static int rank(V a);
};

extern template struct Matrices<double>;
extern template struct Matrices<Span>;
extern template struct Matrices<Term>;

inline constexpr int kMostEntries = 1 << 22;

}  // namespace lemmata::language
