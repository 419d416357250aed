#include "lemmata/numeric/linear_algebra.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/SVD>

#include "lemmata/numeric/elimination.hpp"
#include "lemmata/numeric/fast_lu.hpp"
#include "lemmata/numeric/product.hpp"
#include "lemmata/numeric/real.hpp"

namespace lemmata {
namespace {

/// Above this size the textbook routines are too slow.
constexpr Index kLargestSmallMatrix = 12;

template <class T>
Vector<T> not_numbers(Index count) {
  return Vector<T>::Constant(count, T(std::numeric_limits<double>::quiet_NaN()));
}

template <class T>
Eigensystem<T> decompose(const Matrix<T>& a, Eigen::DecompositionOptions options) {
  const Index n = a.rows();
  if (Matrix<T>(a.template triangularView<Eigen::Lower>()).allFinite()) {
    const Eigen::SelfAdjointEigenSolver<Matrix<T>> solver(a, options);
    if (solver.info() == Eigen::Success) {
      if (options == Eigen::EigenvaluesOnly) return {solver.eigenvalues(), {}};
      return {solver.eigenvalues(), solver.eigenvectors()};
    }
  }
  return {not_numbers<T>(n), not_numbers<T>(n).replicate(1, n)};
}

double large_sigma_min(const Matrix<double>& a) {
  return FastLu(a).approx_sigma_min(static_cast<double>(a.rows()) * unit_roundoff<double>());
}

/// From AᵀA at twice the precision, which makes up for the squaring, at a tenth of Jacobi's cost.
Real large_sigma_min(const Matrix<Real>& a) {
  Real result;
  const Precision doubled(2 * working_bits() + 32);
  const Real least = lambda_min(product<Real>(a.transpose(), a));
  if (!(least < 0)) mpfr_sqrt(result.backend().data(), least.backend().data(), MPFR_RNDN);
  return result;
}

}  // namespace

template <class T>
Eigensystem<T> approx_eigensystem(const Matrix<T>& a) {
  return decompose(a, Eigen::ComputeEigenvectors);
}

template <class T>
Vector<T> eigenvalues(const Matrix<T>& a) {
  return decompose(a, Eigen::EigenvaluesOnly).values;
}

template <class T>
Vector<T> singular_values(const Matrix<T>& a) {
  if (!a.allFinite()) return not_numbers<T>(min(a.rows(), a.cols()));
  return Eigen::JacobiSVD<Matrix<T>>(a).singularValues();
}

template <class T>
T sigma_min(const Matrix<T>& a) {
  if (a.rows() == a.cols() && a.rows() > kLargestSmallMatrix) return large_sigma_min(a);
  return singular_values(a)(min(a.rows(), a.cols()) - 1);
}

template <class T>
Matrix<T> solve(const Matrix<T>& a, const Matrix<T>& b) {
  if constexpr (Fast<T>) {
    if (a.rows() > kLargestSmallMatrix) return FastLu(a).solve(b);
  }
  return solve_by_elimination(a, b, [](const T& x) -> T { return abs(x); });
}

template Eigensystem<double> approx_eigensystem(const Matrix<double>&);
template Vector<double> eigenvalues(const Matrix<double>&);
template Vector<double> singular_values(const Matrix<double>&);
template double sigma_min(const Matrix<double>&);
template Matrix<double> solve(const Matrix<double>&, const Matrix<double>&);

template Eigensystem<Real> approx_eigensystem(const Matrix<Real>&);
template Vector<Real> eigenvalues(const Matrix<Real>&);
template Vector<Real> singular_values(const Matrix<Real>&);
template Real sigma_min(const Matrix<Real>&);
template Matrix<Real> solve(const Matrix<Real>&, const Matrix<Real>&);

}  // namespace lemmata
