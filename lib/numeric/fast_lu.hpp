#pragma once

#include <vector>

#include "lemmata/numeric/matrix.hpp"

namespace lemmata {

/// An LU factorisation of a square double matrix, on the vector kernels.
class FastLu {
 public:
  explicit FastLu(Matrix<double> a);

  /// A⁻¹B. Its entries are not finite if elimination met a zero pivot.
  [[nodiscard]] Matrix<double> solve(Matrix<double> b) const;

  /// An estimate of σ_min(A), by Lanczos on (AᵀA)⁻¹ from a fixed pseudo-random start. It stops once
  /// the estimate is within a relative `tolerance` of a singular value, which is the least unless
  /// the start is nearly orthogonal to its vector. Elimination adds an error of order n·u·‖A‖.
  /// The result is 0 for a zero pivot and NaN if A is not finite.
  [[nodiscard]] double approx_sigma_min(double tolerance) const;

 private:
  Matrix<double> lu_;
  std::vector<Index> pivots_;
};

}  // namespace lemmata
