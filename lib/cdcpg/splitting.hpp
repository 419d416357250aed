#pragma once

#include "lemmata/numeric/matrix.hpp"

namespace lemmata::cdcpg {

/// The Gaussian transition density, split as P(y | z) = g(z)·p(y)·k₀(f/c_α − c_α·y), (9) to (11).
/// f is the stacked drift of a κ-hop neighbourhood at z. The factors are given as logarithms,
/// because ḡ overflows a double for ordinary parameters.
template <class T>
struct Splitting {
  T sigma;                  ///< The noise's standard deviation, positive.
  T alpha;                  ///< In (0, 1).
  T drift_bound;            ///< B_f: no agent's drift is longer.
  int neighbourhood = 1;    ///< D_κ: no neighbourhood has more agents.
  int state_dimension = 1;  ///< d_S

  [[nodiscard]] T c_alpha() const { return sqrt((1 - alpha) * (1 + alpha)); }

  /// The log of 1/(2πσ²).
  [[nodiscard]] T log_peak() const { return -log(2 * pi<T>() * square(sigma)); }

  [[nodiscard]] T log_density(const Vector<T>& y, const Vector<T>& f) const {
    return T(f.size()) / 2 * log_peak() - (y - f).squaredNorm() / (2 * square(sigma));
  }

  /// The coefficient of ‖f‖² in log g.
  [[nodiscard]] T growth() const { return square(alpha) / (2 * square(sigma * c_alpha())); }

  /// log g for each column of `drifts`.
  [[nodiscard]] Vector<T> log_g(const Matrix<T>& drifts) const {
    const Vector<T> squared_norms = drifts.colwise().squaredNorm().transpose();
    return (growth() * squared_norms).array() + T(drifts.rows()) / 2 * log_peak();
  }

  [[nodiscard]] T log_g_bar() const {
    return T(neighbourhood * state_dimension) / 2 * max(T(0), log_peak()) +
           growth() * neighbourhood * square(drift_bound);
  }

  /// log p for each column of `states`.
  [[nodiscard]] Vector<T> log_p(const Matrix<T>& states) const {
    return -square(alpha) / (2 * square(sigma)) * states.colwise().squaredNorm().transpose();
  }

  [[nodiscard]] T log_k0(const Vector<T>& x) const {
    return -x.squaredNorm() / (2 * square(sigma));
  }
};

}  // namespace lemmata::cdcpg
