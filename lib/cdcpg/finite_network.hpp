#pragma once

#include <vector>

#include "lemmata/cdcpg/bit_layout.hpp"

namespace lemmata::cdcpg {

/// One agent of a finite network. A table has a row for each bin of its window. Probabilities are
/// those of the bit being 1, and lie strictly between 0 and 1, so that every pair is visited.
template <class T>
struct FiniteAgent {
  T start;
  Vector<T> transition;  ///< On the states and actions within one hop.
  Vector<T> reward;      ///< On the same window.
  Vector<T> policy;      ///< On the states within κ_π hops.
};

/// A networked Markov decision process of a few bits under a product policy, solved without
/// sampling, for double, Real and Interval. A function of the state-action pair is a matrix with a
/// row for each pair, and expectations are under the discounted occupancy ν.
///
/// The parameter θ_i is added to the logit of every entry of agent i's policy.
template <class T>
class FiniteNetwork {
 public:
  FiniteNetwork(BitLayout layout, std::vector<FiniteAgent<T>> agents, int policy_radius, T gamma);

  /// The same network at parameter θ + step.
  [[nodiscard]] FiniteNetwork moved_by(const Vector<T>& step) const;

  [[nodiscard]] const BitLayout& layout() const { return layout_; }
  [[nodiscard]] const Vector<T>& occupancy() const { return occupancy_; }
  /// These three have a column for each agent.
  [[nodiscard]] const Matrix<T>& rewards() const { return rewards_; }
  [[nodiscard]] const Matrix<T>& q() const { return q_; }
  [[nodiscard]] Matrix<T> v() const;

  /// ∂ log π_i/∂θ_i
  [[nodiscard]] Vector<T> score(int agent) const;
  /// E[value·score]/(1 − γ). For Σ_l Q_l this is ∂J/∂θ_i, by (5), where J = Σ_l E V_l at the start.
  [[nodiscard]] T gradient(int agent, const Vector<T>& value) const;

  /// The function that reads `table` at the pair's bin.
  [[nodiscard]] Matrix<T> spread(const Matrix<T>& table, Bits window) const;
  /// E[f | window], with a row for each bin.
  [[nodiscard]] Matrix<T> bin_means(const Matrix<T>& f, Bits window) const;
  /// The same as a function of the pair.
  [[nodiscard]] Matrix<T> mean_given(const Matrix<T>& f, Bits window) const;
  /// The most that f differs between two pairs that agree on the window.
  [[nodiscard]] T oscillation(const Vector<T>& f, Bits window) const;

  /// Row z is the law of the next state's bin, given the pair z.
  [[nodiscard]] Matrix<T> local_kernel(Bits states) const;
  /// V^aux of Definition 2, the fixed point of the local Bellman operator, with a row for each bin.
  [[nodiscard]] Vector<T> auxiliary_value(int agent, Bits states) const;

  /// E φ(φ − γφ′)ᵀ, with φ′ one transition later.
  [[nodiscard]] Matrix<T> td_matrix(const Matrix<T>& phi) const;
  /// E r_i·φ
  [[nodiscard]] Vector<T> td_target(int agent, const Matrix<T>& phi) const;

 private:
  [[nodiscard]] Vector<T> action_probability(int agent) const;
  /// E[f | state], with a row for each state.
  [[nodiscard]] Matrix<T> over_actions(const Matrix<T>& f) const;

  BitLayout layout_;
  std::vector<FiniteAgent<T>> agents_;
  int policy_radius_;
  T gamma_;
  Vector<T> policy_;  ///< π(a | s)
  Matrix<T> kernel_;  ///< P(· | s, a)
  Vector<T> occupancy_;
  Matrix<T> rewards_;
  Matrix<T> values_;  ///< A row for each state.
  Matrix<T> q_;
};

/// The largest size of an entry.
template <class T>
T max_norm(const Matrix<T>& f) {
  T largest(0);
  for (Index i = 0; i < f.size(); ++i) largest = max(largest, T(abs(f(i))));
  return largest;
}

}  // namespace lemmata::cdcpg
