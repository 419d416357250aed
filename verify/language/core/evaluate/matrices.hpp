#pragma once

#include "lemmata/language/core/evaluate/arithmetic.hpp"
#include "lemmata/language/core/tree.hpp"

namespace lemmata::language {

/// The operators on values. Shapes that do not fit throw BadInput, which points at `expr`.
template <class S>
struct Matrices {
  using V = Value<S>;

  static V binary(const Expr& expr, Op op, const V& a, const V& b);
  /// A value of the shape that the arguments share, where a number goes with any.
  static V common_shape(const Expr& expr, const std::vector<V>& args);
  static S reduce(Op op, const V& a);

  static const S& scalar(const Expr& expr, const V& a);
  static void require_square(const Expr& expr, const V& a);
  static long integer(const Expr& expr, const V& a);
  /// A size of a matrix.
  static int dimension(const Expr& expr, const V& a);
  /// From 0, given one that counts from 1 up to `count`.
  static int position(const Expr& expr, const V& a, int count);

  static V transpose(const V& a);
  /// The shapes fit.
  static V multiply(const V& a, const V& b);
  /// Of a square matrix with no undefined entry.
  static V power(const V& a, long n);
  /// Of a square matrix without variables.
  static int rank(V a);
};

extern template struct Matrices<double>;
extern template struct Matrices<Span>;
extern template struct Matrices<Term>;

inline constexpr int kMostEntries = 1 << 22;

struct TooManyEntries : BadInput {
  explicit TooManyEntries(const BadInput& error) : BadInput(error) {}
};

template <class S>
const S* first_undefined(const Value<S>& a) {
  const auto found = std::find_if(a.entries.begin(), a.entries.end(), Scalars<S>::is_undefined);
  return found == a.entries.end() ? nullptr : &*found;
}

}  // namespace lemmata::language
