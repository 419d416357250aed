#pragma once

// Population quantities of a finite Markov chain. Row s of `transition` is the law of the next
// state, and column s of `features` is φ(s). For Interval, include certify/linear_algebra.hpp too.

#include "lemmata/numeric/linear_algebra.hpp"

namespace lemmata::cdcpg {

/// The discounted occupancy d = (1 − γ)·Σ_t γᵗ·(Pᵀ)ᵗ·start. The system is a diagonally dominant
/// M-matrix, so each entry has a relative error of order n·u/(1 − γ), however small it is.
template <class T>
Vector<T> occupancy(const Matrix<T>& transition, const Vector<T>& start, const T& gamma) {
  const Index n = start.size();
  return solve<T>(Matrix<T>::Identity(n, n) - gamma * transition.transpose(), (1 - gamma) * start);
}

/// The matrices of (23).
template <class T>
struct Population {
  Matrix<T> h;  ///< E φφᵀ
  Matrix<T> c;  ///< E φφ′ᵀ, with φ′ one transition later
  Matrix<T> m;  ///< H − γC
};

/// The state is drawn from `law`.
template <class T>
Population<T> population(const Matrix<T>& transition, const Vector<T>& law,
                         const Matrix<T>& features, const T& gamma) {
  const Matrix<T> weighted = features * law.asDiagonal();
  const Matrix<T> h = weighted * features.transpose();
  const Matrix<T> c = weighted * (transition * features.transpose());
  return {h, c, h - gamma * c};
}

}  // namespace lemmata::cdcpg
