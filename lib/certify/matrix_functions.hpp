#pragma once

// Functions of a matrix on intervals. Each result encloses the exact one for every matrix in the
// argument that it applies to, or is indeterminate.

#include <optional>

#include "lemmata/certify/linear_algebra.hpp"

namespace lemmata {

/// Of a symmetric positive semidefinite matrix, which has to be definite unless p > 0.
Matrix<Interval> symmetric_power(const Matrix<Interval>& a, const Interval& p);
/// Of a symmetric positive definite matrix.
Matrix<Interval> symmetric_logarithm(const Matrix<Interval>& a);

/// It may be indeterminate at a multiple eigenvalue.
Interval spectral_radius(const Matrix<Interval>& a);

struct Radius {
  Interval enclosure;
  std::optional<Rational> square;  ///< If it is known to be rational.
};

/// From the exact characteristic polynomial, so multiple eigenvalues do no harm.
Radius spectral_radius(const Matrix<Rational>& a);

}  // namespace lemmata
