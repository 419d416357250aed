#pragma once

// Determinants and inverses for any scalar of arithmetic.hpp.

#include "lemmata/language/core/evaluate/arithmetic.hpp"
#include "lemmata/numeric/elimination.hpp"

namespace lemmata::language {

template <class S>
Value<S> identity(int n) {
  Value<S> result(n, n, S(0));
  for (int i = 0; i < n; ++i) result(i, i) = S(1);
  return result;
}

template <class S>
bool has_variables(const Value<S>& a) {
  if constexpr (std::same_as<S, Term>) {
    return std::ranges::any_of(a.entries, [](Term x) { return !x->is_closed(); });
  }
  return false;
}

/// `x`, undefined wherever an entry of `a` is. Without variables first_undefined sees to that.
template <class S>
S defined_with(const Value<S>& a, S x) {
  if (!has_variables(a)) return x;
  for (const S& entry : a.entries) x = x + S(0) * entry;
  return x;
}

/// The same for each entry of `x`.
template <class S>
Value<S> all_defined_with(const Value<S>& a, Value<S> x) {
  if (!has_variables(a)) return x;
  const S zero = defined_with(a, S(0));
  for (S& entry : x.entries) entry = entry + zero;
  return x;
}

/// Laplace's cofactor. Unlike elimination it divides by nothing, so it is right for every value of
/// the variables.
template <class S>
S cofactor(const Value<S>& a, int row, int col);

template <class S>
S determinant(const Value<S>& a) {
  constexpr int kLargestExpanded = 6;
  if (!has_variables(a)) {
    Value<S> none(a.rows, 0, S(0));
    Value<S> upper = a;
    const Echelon echelon = eliminate(upper, a.rows, none, 0, Scalars<S>::pivot_size);
    S product = S(echelon.rank < a.rows ? 0 : (echelon.odd ? -1 : 1));
    for (int i = 0; i < a.rows; ++i) product = product * upper(i, i);
    return product;
  }
  if (a.rows > kLargestExpanded) throw Unevaluable("a determinant with variables is too large");
  S sum = S(0);
  for (int j = 0; j < a.cols; ++j) sum = sum + a(0, j) * cofactor(a, 0, j);
  return sum;
}

template <class S>
S cofactor(const Value<S>& a, int row, int col) {
  Value<S> minor(a.rows - 1, a.cols - 1, S(0));
  for (int i = 0; i < minor.rows; ++i) {
    for (int j = 0; j < minor.cols; ++j) minor(i, j) = a(i < row ? i : i + 1, j < col ? j : j + 1);
  }
  return (row + col) % 2 == 0 ? determinant(minor) : -determinant(minor);
}

template <class S>
Value<S> inverse(const Value<S>& a) {
  Value<S> result = identity<S>(a.rows);
  if (has_variables(a)) {
    const S whole = determinant(a);
    for (int i = 0; i < a.size(); ++i) {
      result.entries[i] = Scalars<S>::apply(Op::kDiv, cofactor(a, i % a.cols, i / a.cols), whole);
    }
    return result;
  }
  Value<S> upper = a;
  if (eliminate(upper, a.rows, result, a.rows, Scalars<S>::pivot_size).rank < a.rows)
    return {a.rows, a.cols, Scalars<S>::undefined("the inverse of a singular matrix")};
  back_substitute(upper, a.rows, result, a.rows);
  return result;
}

}  // namespace lemmata::language
