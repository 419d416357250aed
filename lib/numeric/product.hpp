#pragma once

#include "lemmata/numeric/kernels/product.hpp"
#include "lemmata/numeric/real.hpp"

namespace lemmata {

/// a · b. For large doubles, which go to the vector kernel; Eigen's own `*` suits small ones.
template <class T>
Matrix<T> product(const Matrix<T>& a, const Matrix<T>& b) {
  if constexpr (Fast<T>) {
    Matrix<T> result = Matrix<T>::Zero(a.rows(), b.cols());
    kernels::add_product(kernels::block_of(result), 1, kernels::block_of(a), kernels::block_of(b));
    return result;
  } else {
    return a * b;
  }
}

/// The textbook sums at the working precision, without a temporary for each term.
template <>
Matrix<Real> product(const Matrix<Real>& a, const Matrix<Real>& b);

}  // namespace lemmata
