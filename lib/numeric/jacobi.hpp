#pragma once

#include "lemmata/numeric/matrix.hpp"

namespace lemmata {

/// Diagonalises the symmetric positive definite `a` by cyclic Jacobi rotations, starting from the
/// orthogonal `vectors`, which it replaces; returns the eigenvalues in their order. Convergence is
/// quadratic, so the eigenvectors of a nearby matrix need about two sweeps. Each call may add a few
/// roundings to the distance of `vectors` from orthogonal.
template <int Size>
Eigen::Matrix<double, Size, 1> refine_eigenvectors(const Eigen::Matrix<double, Size, Size>& a,
                                                   Eigen::Matrix<double, Size, Size>& vectors) {
  static_assert(Size % 2 == 0, "the round-robin order pairs every index");
  constexpr int kMostSweeps = 30;
  const double negligible = square(unit_roundoff<double>());
  Eigen::Matrix<double, Size, Size> b = vectors.transpose() * (a * vectors);

  const auto converged = [&b, negligible] {
    bool result = true;
    for (int q = 1; q < Size; ++q) {
      for (int p = 0; p < q; ++p) result &= square(b(p, q)) <= negligible * b(p, p) * b(q, q);
    }
    return result;
  };
  // The rotations of a round touch disjoint pairs, so their square roots overlap in time.
  const auto rotate_round = [&b, &vectors](int round) {
#pragma GCC unroll 8
    for (int i = 0; i < Size / 2; ++i) {
      const int p = (round + i) % (Size - 1);
      const int q = i == 0 ? Size - 1 : (round + Size - 1 - i) % (Size - 1);
      const double off = b(p, q);
      if (off == 0) continue;
      const double half_gap = (b(q, q) - b(p, p)) / 2;
      const double radius = sqrt(square(half_gap) + square(off));
      const double adjacent = half_gap + std::copysign(radius, half_gap);
      const double scale = std::copysign(1.0, half_gap) / sqrt(2 * radius * abs(adjacent));
      const double c = adjacent * scale;
      const double s = off * scale;
      b(p, p) -= off * off / adjacent;
      b(q, q) += off * off / adjacent;
      b(p, q) = b(q, p) = 0;
#pragma GCC unroll 16
      for (int k = 0; k < Size; ++k) {
        if (k == p || k == q) continue;
        const double with_p = b(k, p);
        b(k, p) = b(p, k) = c * with_p - s * b(k, q);
        b(k, q) = b(q, k) = s * with_p + c * b(k, q);
      }
      const Eigen::Matrix<double, Size, 1> column = vectors.col(p);
      vectors.col(p) = c * column - s * vectors.col(q);
      vectors.col(q) = s * column + c * vectors.col(q);
    }
  };
  for (int sweep = 0; sweep < kMostSweeps && !converged(); ++sweep) {
#pragma GCC unroll 16
    for (int round = 0; round < Size - 1; ++round) rotate_round(round);
  }
  return b.diagonal();
}

}  // namespace lemmata
