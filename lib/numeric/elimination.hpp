#pragma once

#include <utility>

#include "lemmata/numeric/matrix.hpp"

namespace lemmata {

/// U⁻¹B for the upper triangle U of `a`.
template <class T>
Matrix<T> solve_upper(const Matrix<T>& a, Matrix<T> b) {
  for (Index j = 0; j < b.cols(); ++j) {
    for (Index k = a.rows() - 1; k >= 0; --k) {
      b(k, j) /= a(k, k);
      for (Index i = 0; i < k; ++i) b(i, j) -= a(i, k) * b(k, j);
    }
  }
  return b;
}

/// A⁻¹B by textbook Gaussian elimination, in any arithmetic. `pivot_size` ranks the candidates for
/// a pivot; any choice is correct in exact or interval arithmetic. A zero pivot is divided by.
template <class T, class PivotSize>
Matrix<T> eliminate(Matrix<T> a, Matrix<T> b, const PivotSize& pivot_size) {
  const Index n = a.rows();
  for (Index k = 0; k < n; ++k) {
    Index pivot = k;
    for (Index i = k + 1; i < n; ++i) {
      if (pivot_size(a(i, k)) > pivot_size(a(pivot, k))) pivot = i;
    }
    if (pivot != k) {
      a.row(k).swap(a.row(pivot));
      b.row(k).swap(b.row(pivot));
    }
    for (Index i = k + 1; i < n; ++i) a(i, k) /= a(k, k);
    for (Index j = k + 1; j < n; ++j) {
      for (Index i = k + 1; i < n; ++i) a(i, j) -= a(i, k) * a(k, j);
    }
    for (Index j = 0; j < b.cols(); ++j) {
      for (Index i = k + 1; i < n; ++i) b(i, j) -= a(i, k) * b(k, j);
    }
  }
  return solve_upper(a, std::move(b));
}

}  // namespace lemmata
