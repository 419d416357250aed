#include "lemmata/certify/linear_algebra.hpp"

#include "lemmata/numeric/budget.hpp"
#include "lemmata/numeric/elimination.hpp"

namespace lemmata {
namespace {

/// [−r, r] for an r of at least the 2-norm of every matrix in `error`, from ‖E‖² ≤ ‖E‖_F².
Interval plus_minus_norm(const Matrix<Interval>& error) {
  const Interval norm = frobenius_norm(error);
  return hull(-norm, norm);
}

Matrix<Real> midpoints(const Matrix<Interval>& a) {
  return a.unaryExpr([](const Interval& x) { return x.midpoint(); });
}

Matrix<Interval> points(const Matrix<Real>& a) {
  return a.unaryExpr([](const Real& x) { return Interval(x); });
}

/// A large one stops at the deadline.
Matrix<Interval> timed_product(const Matrix<Interval>& a, const Matrix<Interval>& b) {
  constexpr Index kMostUntimedEntries = 1024;
  if (a.size() <= kMostUntimedEntries) return a * b;
  Matrix<Interval> result(a.rows(), b.cols());
  for (Index j = 0; j < b.cols(); ++j) {
    check_time();
    result.col(j) = a * b.col(j);
  }
  return result;
}

}  // namespace

// Take any V and any ascending diagonal D; the approximate eigensystem is only a good guess.
// Weyl:      λ_k(VᵀAV) is within ‖VᵀAV − D‖ of D_k.
// Ostrowski: λ_k(VᵀAV) = θ·λ_k(A) with |θ − 1| ≤ ‖VᵀV − I‖, if V is invertible. It is when that
//            norm is under 1, and otherwise the division below is indeterminate.
template <>
Vector<Interval> eigenvalues(const Matrix<Interval>& a) {
  const Index n = a.rows();
  Matrix<Interval> symmetric = a;
  for (Index j = 0; j < n; ++j) {
    for (Index i = 0; i < j; ++i) symmetric(i, j) = a(j, i);
  }
  Eigensystem<Real> guess = approx_eigensystem(midpoints(symmetric));
  if (!guess.values.allFinite()) return Vector<Interval>::Constant(n, Interval::indeterminate());
  std::sort(guess.values.begin(), guess.values.end());

  const Matrix<Interval> v = points(guess.vectors);
  const Vector<Interval> d = points(guess.values);
  Matrix<Interval> residual = timed_product(timed_product(v.transpose(), symmetric), v);
  residual.diagonal() -= d;
  const Interval shift = plus_minus_norm(residual);
  const Interval theta =
      1 + plus_minus_norm(timed_product(v.transpose(), v) - Matrix<Interval>::Identity(n, n));
  return d.unaryExpr([&](const Interval& d_k) { return (d_k + shift) / theta; });
}

// The Gram matrix of the midpoint has the squared singular values; doubling the precision pays for
// the square. By Weyl's inequality the distance from the midpoint then moves each by at most its
// norm, where inside the Gram matrix it would have cost its square root.
template <>
Vector<Interval> singular_values(const Matrix<Interval>& a) {
  Interval shift;
  Vector<Interval> squares;
  {
    const Precision doubled(2 * working_bits());
    const Matrix<Interval> centre = points(midpoints(a));
    shift = plus_minus_norm(a - centre);
    const Matrix<Interval> tall =
        a.rows() >= a.cols() ? centre : Matrix<Interval>(centre.transpose());
    squares = eigenvalues<Interval>(timed_product(tall.transpose(), tall));
  }
  return squares.reverse().unaryExpr([&](const Interval& squared) {
    return max(sqrt(max(squared, Interval(0))) + shift, Interval(0));
  });
}

template <>
Interval sigma_min(const Matrix<Interval>& a) {
  return singular_values(a)(std::min(a.rows(), a.cols()) - 1);
}

template <>
Matrix<Interval> solve(const Matrix<Interval>& a, const Matrix<Interval>& b) {
  return solve_by_elimination(a, b, [](const Interval& x) { return abs(x).lower(); });
}

}  // namespace lemmata
