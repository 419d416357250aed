#pragma once

// The constants of the paper's bounds, as printed, in any of the three arithmetics.

#include "lemmata/cdcpg/splitting.hpp"

namespace lemmata::cdcpg {

/// By repeated squaring. `exponent` is not negative.
template <class T>
T whole_power(T base, int exponent) {
  T result(1);
  for (; exponent > 0; exponent /= 2, base = square(base)) {
    if (exponent % 2 == 1) result *= base;
  }
  return result;
}

/// Lemma 1: σ(√d + √(2 log(1/δ))), which d-dimensional N(0, σ²I) noise passes with probability at
/// most δ.
template <class T>
T noise_radius(const T& sigma, int dimension, const T& log_inverse_delta) {
  return sigma * (sqrt(T(dimension)) + sqrt(2 * log_inverse_delta));
}

/// Theorem 1, for `agents` agents and confidence 1 − δ. It works in logarithms, because the feature
/// count overflows a double for ordinary parameters.
template <class T>
struct FeatureBound {
  Splitting<T> splitting;
  T epsilon;  ///< ε_P, in (0, 1].
  T delta;
  int agents = 1;

  [[nodiscard]] int dimension() const {
    return splitting.neighbourhood * splitting.state_dimension;
  }

  /// √D_κ·B_f
  [[nodiscard]] T stacked_drift() const {
    return sqrt(T(splitting.neighbourhood)) * splitting.drift_bound;
  }

  /// log(g̃/ḡ). It falls as α grows.
  [[nodiscard]] T log_weight_mass() const {
    return T(dimension()) / 2 * max(T(0), T(-splitting.log_peak() - 2 * log(splitting.alpha)));
  }

  [[nodiscard]] T log_g_tilde() const { return splitting.log_g_bar() + log_weight_mass(); }

  /// D of (13).
  [[nodiscard]] T diameter() const {
    const T r_2 = stacked_drift() + noise_radius<T>(splitting.sigma / splitting.alpha, dimension(),
                                                    log(8 / epsilon) + log_g_tilde());
    return stacked_drift() / splitting.c_alpha() + 2 * r_2;
  }

  /// The log of the right side of (13) at these values of log g̃ and D. It rises with both.
  [[nodiscard]] T log_features(const T& log_g, const T& d) const {
    const T log_ratio = 2 * (log_g - log(epsilon));
    const T logarithm =
        log(T(4096) * agents * dimension() * square(T(d / splitting.sigma)) / delta) + log_ratio;
    return log(16 * (dimension() + 2) * logarithm) + log_ratio;
  }

  [[nodiscard]] T log_features() const { return log_features(log_g_tilde(), diameter()); }
};

/// Σ_{r > radius} Δ(Δ − 1)^(r − 1)·ρ^r: what ρ^distance can sum to beyond `radius`, on a graph of
/// largest degree Δ ≥ 2. It needs δ̃ = (Δ − 1)ρ < 1.
template <class T>
T graph_tail(int max_degree, const T& rho, int radius) {
  const T base = (max_degree - 1) * rho;
  return T(max_degree) / (max_degree - 1) * whole_power(base, radius + 1) / (1 - base);
}

/// The primitives of Theorems 2 to 7, and what the paper derives from them. No state lies outside
/// the region of confinement, so E_out = 0.
template <class T>
struct Constants {
  T gamma;
  T reward_bound = T(1);      ///< r̄
  T score_bound = T(1);       ///< G
  T c = T(0);                 ///< Q_i varies by at most c·ρ^(κ + 1) outside κ hops (B2).
  T rho = T(0.25);            ///< In (0, 1).
  int max_degree = 2;         ///< Δ, at least 2.
  int kappa = 1;              ///< κ
  int policy_radius = 0;      ///< κ_π
  T aggregation_size = T(1);  ///< D_{κ_c}
  T g_tilde = T(1);
  T kernel_error = T(0);  ///< ε_P
  T mu = T(1);            ///< A lower bound on σ_min(M).

  static constexpr int kCEta = 4;

  [[nodiscard]] T q_max() const { return reward_bound / (1 - gamma); }
  [[nodiscard]] T l_squared() const { return square(reward_bound) + 2; }
  [[nodiscard]] T l() const { return sqrt(l_squared()); }
  [[nodiscard]] T u_1() const { return 1 + sqrt(T(2)) * gamma * g_tilde * q_max(); }

  [[nodiscard]] T c_tilde() const { return 2 * c / whole_power(rho, policy_radius); }
  /// c·ρ^(κ + 1)
  [[nodiscard]] T q_decay() const { return c * whole_power(rho, kappa + 1); }
  /// c̃·ρ^(κ + 1)
  [[nodiscard]] T value_decay() const { return c_tilde() * whole_power(rho, kappa + 1); }
  /// The bound on R_κ in Proposition 1.
  [[nodiscard]] T residual() const { return gamma * value_decay() / (1 - gamma); }
  /// ξ̄ of Theorem 2.
  [[nodiscard]] T xi_bar() const { return e_rff() + residual(); }

  [[nodiscard]] T e_trunc() const { return value_decay() * (1 + 2 / (1 - gamma)); }
  [[nodiscard]] T e_rff() const { return gamma * q_max() * kernel_error; }

  [[nodiscard]] T c_prime() const { return (1 + gamma) * l_squared() / mu; }
  /// C_η(1 + 2γ)L²/μ
  [[nodiscard]] T bin_factor() const { return kCEta * (1 + 2 * gamma) * l_squared() / mu; }
  [[nodiscard]] T c_bin() const { return bin_factor() * l() * u_1(); }

  /// Lemma 4's bound on ‖M⁻¹b − w‖.
  [[nodiscard]] T projection_error(const T& weight_norm) const {
    return l() * ((1 + gamma) * xi_bar() + gamma * q_decay()) / mu + bin_factor() * weight_norm;
  }

  /// W* = 2W₀ of (30).
  [[nodiscard]] T w_star() const {
    return 2 * ((1 + bin_factor()) * u_1() +
                l() * (2 * e_rff() + 8 * value_decay() / (1 - gamma)) / mu);
  }

  /// R, the floor of Theorem 4.
  [[nodiscard]] T critic_floor() const { return (1 + c_prime()) * (e_trunc() + e_rff()) + c_bin(); }

  [[nodiscard]] T r_tot() const { return sqrt(T(2)) * critic_floor() + 2 * l() * w_star(); }

  /// A = G·D_{κ_c}/(1 − γ), which turns an error of the critic into one of the gradient.
  [[nodiscard]] T amplification() const { return score_bound * aggregation_size / (1 - gamma); }

  /// ε_agg of (40).
  [[nodiscard]] T aggregation_error() const {
    return score_bound * c / (1 - gamma) * graph_tail(max_degree, rho, kappa + policy_radius);
  }

  // The four parts of the floor, (44). Theorem 6 multiplies their sum by C_floor.
  [[nodiscard]] T floor_bin() const {
    return square<T>(amplification() * (sqrt(T(2)) * c_bin() + 2 * l() * w_star()));
  }
  [[nodiscard]] T floor_trunc() const {
    return square<T>(amplification() * (1 + c_prime()) * e_trunc());
  }
  [[nodiscard]] T floor_rff() const {
    return square<T>(amplification() * (1 + c_prime()) * e_rff());
  }
  [[nodiscard]] T floor_graph() const { return square(aggregation_error()); }
};

/// Proposition 4's κ* before it is rounded up: any κ ≥ 1 that is at least this puts floor_trunc()
/// and floor_graph() under `target` = ε/C_floor. It needs Δρ < 1, c > 0 and D_κ ≤ growth·Δ^κ, and
/// reads neither `kappa` nor `aggregation_size`.
template <class T>
T least_radius(const Constants<T>& k, const T& growth, const T& target) {
  const T reach =
      k.score_bound * growth * whole_power(T(k.max_degree), k.policy_radius) / (1 - k.gamma);
  const T graph = reach * k.c / (1 - (k.max_degree - 1) * k.rho);
  const T truncation = reach * (1 + k.c_prime()) * (1 + 2 / (1 - k.gamma)) * k.c_tilde();
  return log(square<T>(max(graph, truncation)) / target) / (-2 * log(k.max_degree * k.rho));
}

/// κ* of Proposition 4, raised to the κ_π + 1 that every critic needs.
template <class T>
int adaptive_radius(const Constants<T>& k, const T& growth, const T& target) {
  return static_cast<int>(std::clamp<double>(ceil(to_double(least_radius(k, growth, target))),
                                             k.policy_radius + 1, std::numeric_limits<int>::max()));
}

}  // namespace lemmata::cdcpg
