#pragma once

#include <gtest/gtest.h>

#include "lemmata/numeric/matrix.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::test {

inline constexpr double kU = 0x1p-53;

/// Fails, naming the entry, if one differs by more than `tolerance` or is NaN.
template <class Actual, class Expected>
[[nodiscard]] testing::AssertionResult near(const Actual& actual, const Expected& expected,
                                            double tolerance) {
  using T = typename Expected::Scalar;
  const Matrix<T>& left = actual.template cast<T>();
  const Matrix<T>& right = expected;
  if (left.rows() != right.rows() || left.cols() != right.cols()) {
    return testing::AssertionFailure() << "the shapes differ";
  }
  for (Index j = 0; j < left.cols(); ++j) {
    for (Index i = 0; i < left.rows(); ++i) {
      const double gap = to_double<T>(abs(left(i, j) - right(i, j)));
      if (gap <= tolerance) continue;
      return testing::AssertionFailure()
             << "entry (" << i << ", " << j << ") is " << to_double(left(i, j)) << ", not "
             << to_double(right(i, j)) << ": off by " << gap << " where " << tolerance
             << " is allowed";
    }
  }
  return testing::AssertionSuccess();
}

/// Entries uniform on [−1, 1).
inline Matrix<double> uniform_matrix(Index rows, Index cols, Stream& stream) {
  return Matrix<double>::NullaryExpr(rows, cols, [&stream] { return stream.uniform(-1, 1); });
}

/// The reflection in a random vector: orthogonal up to the rounding of T.
template <class T>
Matrix<T> reflection(Index n, Stream& stream) {
  const Vector<T> v = uniform_matrix(n, 1, stream).cast<T>();
  return Matrix<T>::Identity(n, n) - T(2 / v.squaredNorm()) * v * v.transpose();
}

}  // namespace lemmata::test
