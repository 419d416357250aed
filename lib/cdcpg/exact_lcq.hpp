#pragma once

// Closed forms for the unclipped LCQ model under a = Ks + N(0, policy_std²·I). They take dense
// n × n solves. Returns are per agent.

#include "lemmata/cdcpg/lcq_coefficients.hpp"
#include "lemmata/cdcpg/lqr.hpp"
#include "lemmata/cdcpg/network.hpp"

namespace lemmata::cdcpg {

/// The model as matrices, in any of the three arithmetics.
template <class T>
struct LcqSystem {
  Graph graph;
  Lcq<T> lcq;
  Regulator<T> regulator;

  LcqSystem(Graph network, const Lcq<T>& coefficients)
      : graph(std::move(network)), lcq(coefficients) {
    regulator = {lcq.rho * identity(), lcq.beta * identity(), lcq.state_cost * identity(),
                 lcq.action_cost * identity(), lcq.gamma};
    for (int i = 0; i < graph.agents(); ++i) {
      for (const int j : graph.around(i).subspan(1)) {
        regulator.a(i, j) += lcq.coupling;
        regulator.a(i, i) -= lcq.coupling;
        regulator.q(j, j) += lcq.neighbor_cost;
      }
    }
  }

  [[nodiscard]] Matrix<T> identity() const {
    return Matrix<T>::Identity(graph.agents(), graph.agents());
  }

  /// What one step adds to the variance of each state.
  [[nodiscard]] T step_variance() const {
    return square(lcq.noise_std) + square<T>(lcq.beta * lcq.policy_std);
  }

  /// The variance injected into each state over all time, discounted.
  [[nodiscard]] T excitation() const {
    return square(lcq.initial_std) + lcq.gamma * step_variance() / (1 - lcq.gamma);
  }

  /// The return of a gain that costs sᵀPs without noise.
  [[nodiscard]] T return_at_cost(const Matrix<T>& p) const {
    return -excitation() * p.trace() / graph.agents() -
           lcq.action_cost * square(lcq.policy_std) / (1 - lcq.gamma);
  }
};

/// Empty where the return is −∞, or more exactly where √γ·(A + BK) is not stable.
template <class T>
std::optional<T> exact_return(const LcqSystem<T>& system, const Matrix<T>& gain);

// The next three throw std::domain_error for such a gain.

/// The gradient in K of the total return, which is n times the return per agent.
template <class T>
Matrix<T> exact_gradient(const LcqSystem<T>& system, const Matrix<T>& gain);

/// Q_i for each row of `states` and `actions`.
template <class T>
Vector<T> exact_q(const LcqSystem<T>& system, const Matrix<T>& gain, int agent,
                  const Matrix<T>& states, const Matrix<T>& actions);

/// Cov(r_i, r_j) under the discounted occupancy. A + BK itself must be stable.
template <class T>
Matrix<T> reward_covariance(const LcqSystem<T>& system, const Matrix<T>& gain);

/// The best gains that a descent finds for a_i = θ_i·s_i. The
/// problem is not convex, so they are a local optimum. Empty if none is found that stabilises.
std::optional<Vector<double>> best_diagonal_gains(const LcqSystem<double>& system);

/// K for the parameters of a GaussianPolicy on scalar states.
template <class T>
Matrix<T> gain_matrix(const Policy<T>& policy, const Parameters<T>& theta) {
  const int agents = static_cast<int>(theta.size());
  Matrix<T> gain = Matrix<T>::Zero(agents, agents);
  for (int i = 0; i < agents; ++i) {
    for (Index k = 0; k < theta[i].size(); ++k) gain(i, policy.window(i)[k]) = theta[i](k);
  }
  return gain;
}

}  // namespace lemmata::cdcpg
