#pragma once

// The functions of numeric/linear_algebra.hpp for Interval. Each result encloses the exact one for
// every matrix in the argument, or is indeterminate. For a point matrix the width of an eigenvalue
// or singular value is about n²·2^(−bits)·‖A‖.

#include "lemmata/certify/interval.hpp"
#include "lemmata/numeric/linear_algebra.hpp"

namespace lemmata {

/// Entry k encloses the k-th least eigenvalue of every symmetric matrix whose lower triangle lies
/// in that of `a`.
template <>
Vector<Interval> eigenvalues(const Matrix<Interval>& a);

/// Entry k encloses the k-th greatest singular value.
template <>
Vector<Interval> singular_values(const Matrix<Interval>& a);

template <>
Interval sigma_min(const Matrix<Interval>& a);

/// A result with no indeterminate entry also proves that every matrix in `a` is invertible.
template <>
Matrix<Interval> solve(const Matrix<Interval>& a, const Matrix<Interval>& b);

}  // namespace lemmata
