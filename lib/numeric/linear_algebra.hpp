#pragma once

// Spectra and solves for double and Real. These are backward-stable estimates: an eigenvalue or a
// singular value is off by a small multiple of n·u·‖A‖. certify/linear_algebra.hpp gives the same
// names enclosures for Interval. An input that is not finite gives NaN.
//
// Name the scalar to pass an expression: sigma_min<T>(h - gamma * c).

#include "lemmata/numeric/matrix.hpp"

namespace lemmata {

template <class T>
struct Eigensystem {
  Vector<T> values;  ///< Ascending.
  Matrix<T> vectors;
};

/// Of a symmetric matrix, of which only the lower triangle is read.
template <class T>
Eigensystem<T> approx_eigensystem(const Matrix<T>& a);

/// Ascending. Of a symmetric matrix, of which only the lower triangle is read.
template <class T>
Vector<T> eigenvalues(const Matrix<T>& a);

/// Descending; min(rows, cols) of them.
template <class T>
Vector<T> singular_values(const Matrix<T>& a);

template <class T>
T sigma_min(const Matrix<T>& a);

/// A⁻¹B by elimination with partial pivoting. Not finite if a pivot is zero.
template <class T>
Matrix<T> solve(const Matrix<T>& a, const Matrix<T>& b);

template <class T>
T sigma_max(const Matrix<T>& a) {
  return singular_values(a)(0);
}

template <class T>
T lambda_min(const Matrix<T>& a) {
  return eigenvalues(a)(0);
}

template <class T>
T lambda_max(const Matrix<T>& a) {
  return eigenvalues(a)(a.rows() - 1);
}

template <class T>
Matrix<T> inverse(const Matrix<T>& a) {
  return solve<T>(a, Matrix<T>::Identity(a.rows(), a.rows()));
}

template <class T>
T frobenius_norm(const Matrix<T>& a) {
  return sqrt(a.unaryExpr([](const T& x) -> T { return square(x); }).sum());
}

/// The lower triangular L with LLᵀ = A, for any of the three scalars. It takes no branch, so if A
/// is not positive definite the result holds a NaN or a zero on its diagonal.
template <class T>
Matrix<T> cholesky(const Matrix<T>& a) {
  Matrix<T> l = Matrix<T>::Zero(a.rows(), a.rows());
  for (Index j = 0; j < a.rows(); ++j) {
    for (Index i = j; i < a.rows(); ++i) {
      T rest = a(i, j);
      for (Index k = 0; k < j; ++k) rest -= l(i, k) * l(j, k);
      l(i, j) = i == j ? T(sqrt(rest)) : T(rest / l(j, j));
    }
  }
  return l;
}

}  // namespace lemmata
