#pragma once

// The discounted linear-quadratic regulator: s′ = As + Ba at the cost sᵀQs + aᵀRa, with a = Ks.
// The inline formulas hold in all three arithmetics.

#include <optional>

#include "lemmata/numeric/linear_algebra.hpp"
#include "lemmata/numeric/product.hpp"

namespace lemmata::cdcpg {

/// Q and R are positive semidefinite, and γ is in (0, 1].
template <class T>
struct Regulator {
  Matrix<T> a;
  Matrix<T> b;
  Matrix<T> q;
  Matrix<T> r;
  T gamma;

  /// F = A + BK
  [[nodiscard]] Matrix<T> closed_loop(const Matrix<T>& gain) const { return a + product(b, gain); }

  /// W = R + γBᵀPB: the cost's curvature in the action, when the next state costs sᵀPs.
  [[nodiscard]] Matrix<T> curvature(const Matrix<T>& p) const { return r + gamma * sandwich(b, p); }

  /// −W⁻¹γBᵀPA
  [[nodiscard]] Matrix<T> greedy_gain(const Matrix<T>& p) const {
    return solve<T>(curvature(p), T(-gamma) * product<T>(b.transpose(), product(p, a)));
  }

  /// Q + KᵀRK + γFᵀPF
  [[nodiscard]] Matrix<T> backup(const Matrix<T>& gain, const Matrix<T>& p) const {
    return q + sandwich(gain, r) + gamma * sandwich(closed_loop(gain), p);
  }

  /// XᵀYX
  static Matrix<T> sandwich(const Matrix<T>& x, const Matrix<T>& y) {
    return product<T>(x.transpose(), product(y, x));
  }
};

/// The solution of X = C + γFᵀXF, by doubling. There is none if √γ·F is not stable.
template <class T>
std::optional<Matrix<T>> solve_lyapunov(const Matrix<T>& f, const Matrix<T>& c, const T& gamma);

/// P such that the gain costs sᵀPs from s. There is none if √γ·(A + BK) is not stable.
template <class T>
std::optional<Matrix<T>> cost_of_gain(const Regulator<T>& regulator, const Matrix<T>& gain);

/// The stabilising solution of P = backup(greedy_gain(P), P): the one for which √γ·(A + BK) is
/// stable, even where Q does not see an unstable mode. Kleinman's iteration finds it, from a gain
/// that doubling gives for Q + I and R + I. Throws std::domain_error, with the cause, if there is
/// none.
template <class T>
Matrix<T> solve_riccati(const Regulator<T>& regulator);

}  // namespace lemmata::cdcpg
