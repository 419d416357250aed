#pragma once

// Between the language's values and the library's matrices.

#include "lemmata/certify/interval.hpp"
#include "lemmata/language/core/evaluate/arithmetic.hpp"
#include "lemmata/numeric/matrix.hpp"

namespace lemmata::language {

template <class T, class S, class Convert>
Matrix<T> to_matrix(const Value<S>& a, const Convert& convert) {
  Matrix<T> result(a.rows, a.cols);
  for (int i = 0; i < a.size(); ++i) result(i / a.cols, i % a.cols) = convert(a.entries[i]);
  return result;
}

inline Matrix<double> to_matrix(const Value<double>& a) {
  return to_matrix<double>(a, std::identity());
}

/// For a computation that takes as long as this many `products` of the matrix. Throws Unevaluable
/// if it has variables, or is too large.
Matrix<Interval> to_matrix(const Value<Term>& a, int products);

/// Entry k of a function of the matrix, known by this enclosure.
Term result_of(std::string_view function, const Value<Term>& a, Index k, const Interval& value);

/// Each entry of such a function. One term for both of a mirrored pair shows that it is
/// `symmetric`.
Value<Term> entries_of(std::string_view function, const Value<Term>& a,
                       const Matrix<Interval>& values, bool symmetric);

bool is_diagonal(const Value<Term>& a);

}  // namespace lemmata::language
