#include "lemmata/numeric/fast_lu.hpp"

#include <utility>

#include <Eigen/Eigenvalues>

#include "lemmata/numeric/kernels/lu.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata {
namespace {

struct RitzPair {
  double value;
  double last_component;  ///< Of the unit eigenvector, in size.
};

RitzPair largest_ritz_pair(const Vector<double>& diagonal, const Vector<double>& off_diagonal) {
  const Index n = diagonal.size();
  // Eigen's test for a negligible off-diagonal entry assumes entries of order one.
  const double scale = diagonal.maxCoeff();
  Eigen::SelfAdjointEigenSolver<Matrix<double>> solver;
  solver.computeFromTridiagonal(diagonal / scale, off_diagonal / scale, Eigen::EigenvaluesOnly);
  if (solver.info() != Eigen::Success) return {std::numeric_limits<double>::quiet_NaN(), 0};
  const double value = scale * solver.eigenvalues()(n - 1);

  // The eigenvector grows from its last component upward, so the recurrence is stable that way.
  double below = 0;
  double component = 1;
  double squared_norm = 1;
  for (Index i = n - 1; i > 0; --i) {
    const double above = ((value - diagonal(i)) * component - below) / off_diagonal(i - 1);
    below = off_diagonal(i - 1) * component;
    component = above;
    squared_norm += square(above);
  }
  return {value, std::isfinite(squared_norm) ? 1 / sqrt(squared_norm) : 0};
}

/// The largest eigenvalue of a positive definite operator, by Lanczos with full
/// reorthogonalisation. Infinite if the operator overflows.
template <class Apply>
double largest_eigenvalue(Index n, const Apply& apply, double tolerance) {
  Index next_test = 2;
  Matrix<double> basis(n, std::min<Index>(n, 32));
  Vector<double> diagonal(n);
  Vector<double> off_diagonal(n);
  Vector<double> v(n);
  Stream(0).fill_normal({v.data(), static_cast<std::size_t>(n)});
  v.normalize();
  for (Index k = 0;; ++k) {
    if (k == basis.cols()) basis.conservativeResize(n, std::min(n, 2 * k));
    basis.col(k) = v;
    apply(v);
    diagonal(k) = basis.col(k).dot(v);
    v -= diagonal(k) * basis.col(k);
    if (k > 0) v -= off_diagonal(k - 1) * basis.col(k - 1);
    v -= basis.leftCols(k + 1) * (basis.leftCols(k + 1).transpose() * v);
    off_diagonal(k) = v.norm();
    if (!std::isfinite(off_diagonal(k))) return std::numeric_limits<double>::infinity();

    const double largest_entry = diagonal.head(k + 1).maxCoeff();
    const bool exhausted = k + 1 == n || off_diagonal(k) <= tolerance * largest_entry;
    if (exhausted || k == next_test) {
      next_test += 2 + 16 * k / n;  // A test costs about k², and a step about n².
      const RitzPair ritz = largest_ritz_pair(diagonal.head(k + 1), off_diagonal.head(k));
      const double residual = off_diagonal(k) * ritz.last_component;
      if (exhausted || residual <= 2 * tolerance * ritz.value) return ritz.value;
    }
    v /= off_diagonal(k);
  }
}

}  // namespace

FastLu::FastLu(Matrix<double> a) : lu_(std::move(a)), pivots_(lu_.rows()) {
  kernels::factor_lu(kernels::block_of(lu_), pivots_.data());
}

Matrix<double> FastLu::solve(Matrix<double> b) const {
  for (auto column : b.colwise()) {
    for (Index k = 0; k < b.rows(); ++k) std::swap(column(k), column(pivots_[k]));
  }
  kernels::solve_lu(kernels::block_of(lu_), kernels::block_of(b));
  return b;
}

double FastLu::approx_sigma_min(double tolerance) const {
  // Elimination carries a NaN or an infinity anywhere in A to the diagonal, short of a zero pivot.
  if (!lu_.diagonal().allFinite()) return std::numeric_limits<double>::quiet_NaN();
  const double least_pivot = lu_.diagonal().cwiseAbs().minCoeff();
  if (least_pivot == 0) return lu_.allFinite() ? 0 : std::numeric_limits<double>::quiet_NaN();

  // Row swaps change no singular value. Scaling by the least pivot keeps 1/σ² in range.
  const auto scaled_inverse_gram = [&](Vector<double>& x) {
    x *= least_pivot;
    kernels::solve_lu_transposed(kernels::block_of(lu_), x.data());
    x *= least_pivot;
    kernels::solve_lu(kernels::block_of(lu_), kernels::block_of(x));
  };
  return least_pivot / sqrt(largest_eigenvalue(lu_.rows(), scaled_inverse_gram, tolerance));
}

}  // namespace lemmata
