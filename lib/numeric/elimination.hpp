#pragma once

// Gaussian elimination, once for general matrices and once for symmetric ones. Both work in any
// arithmetic, on any matrix type whose entries are a(i, j).

#include <utility>

#include "lemmata/numeric/matrix.hpp"

namespace lemmata {

/// In place if the scalar can, which spares a multiprecision one an allocation.
template <class T, class U>
void subtract(T& x, const U& y) {
  if constexpr (requires { x -= y; }) {
    x -= y;
  } else {
    x = x - y;
  }
}

struct Echelon {
  Index rank = 0;
  bool odd = false;  ///< Whether it swapped rows an odd number of times.
};

/// Brings the n × n matrix `a` to row echelon form, and does the same to the `width` columns of
/// `b`. What lies below the pivots is not cleared. `pivot_size` ranks the candidates for a pivot,
/// and is 0 for one that cannot be divided by; any other choice is correct in exact or interval
/// arithmetic.
template <class M, class PivotSize>
Echelon eliminate(M& a, Index n, M& b, Index width, const PivotSize& pivot_size) {
  Echelon echelon;
  for (Index k = 0, &top = echelon.rank; k < n; ++k) {
    Index pivot = top;
    for (Index i = top + 1; i < n; ++i) {
      if (pivot_size(a(i, k)) > pivot_size(a(pivot, k))) pivot = i;
    }
    if (pivot_size(a(pivot, k)) == 0) continue;
    if (pivot != top) {
      for (Index j = k; j < n; ++j) std::swap(a(top, j), a(pivot, j));
      for (Index j = 0; j < width; ++j) std::swap(b(top, j), b(pivot, j));
      echelon.odd = !echelon.odd;
    }
    for (Index i = top + 1; i < n; ++i) a(i, k) = a(i, k) / a(top, k);
    const auto reduce_column = [&](M& matrix, Index j) {
      for (Index i = top + 1; i < n; ++i) subtract(matrix(i, j), a(i, k) * matrix(top, j));
    };
    for (Index j = k + 1; j < n; ++j) reduce_column(a, j);
    for (Index j = 0; j < width; ++j) reduce_column(b, j);
    ++top;
  }
  return echelon;
}

/// Replaces `b` by U⁻¹B, for the upper triangle U of `a`.
template <class M>
void back_substitute(const M& a, Index n, M& b, Index width) {
  for (Index j = 0; j < width; ++j) {
    for (Index k = n - 1; k >= 0; --k) {
      b(k, j) = b(k, j) / a(k, k);
      for (Index i = 0; i < k; ++i) subtract(b(i, j), a(i, k) * b(k, j));
    }
  }
}

/// U⁻¹B for the upper triangle U of `a`.
template <class T>
Matrix<T> solve_upper(const Matrix<T>& a, Matrix<T> b) {
  back_substitute(a, a.rows(), b, b.cols());
  return b;
}

/// A⁻¹B, with every entry NaN or indeterminate if a pivot is missing.
template <class T, class PivotSize>
Matrix<T> solve_by_elimination(Matrix<T> a, Matrix<T> b, const PivotSize& pivot_size) {
  if (eliminate(a, a.rows(), b, b.cols(), pivot_size).rank < a.rows())
    return Matrix<T>::Constant(b.rows(), b.cols(), T(std::numeric_limits<double>::quiet_NaN()));
  return solve_upper(a, std::move(b));
}

enum class Pivot { kUse, kSkip, kStop };

/// Factors the symmetric n × n matrix in the lower triangle of `a` as L·D·Lᵀ, in order. It leaves D
/// on the diagonal and L·D below it. `judge(k)` is asked once column k is final; only a column of
/// zeros may be skipped. Returns the column at which it stopped, or n.
template <class M, class Judge>
Index eliminate_symmetric(M& a, Index n, const Judge& judge) {
  for (Index k = 0; k < n; ++k) {
    const Pivot pivot = judge(k);
    if (pivot == Pivot::kStop) return k;
    for (Index j = k + 1; j < n && pivot == Pivot::kUse; ++j) {
      const std::decay_t<decltype(a(j, k))> factor = a(j, k) / a(k, k);
      for (Index i = j; i < n; ++i) subtract(a(i, j), a(i, k) * factor);
    }
  }
  return n;
}

}  // namespace lemmata
