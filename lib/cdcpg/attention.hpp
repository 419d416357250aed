#pragma once

#include <vector>

#include "lemmata/numeric/matrix.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::cdcpg {

/// The attention critic of Iqbal and Sha (2019), with one head and leaky rectifiers h:
///
///     e_i = h(G_i·x_i),   v_j = h(V·e_j),   α_ij ∝ exp(⟨W_q·e_i, W_k·e_j⟩/√width) over j ≠ i,
///     Q_i = F_i·h(H_i·(e_i, Σ_j α_ij·v_j))
///
/// Every map is affine. V, W_q and W_k are shared by the agents.
template <class T>
class AttentionNetwork {
 public:
  /// For each agent, a matrix with a sample a row.
  using PerAgent = std::vector<Matrix<T>>;
  /// A matrix for each map. Its last row is the offset.
  using Weights = std::vector<Matrix<T>>;

  AttentionNetwork(int agents, Index inputs, Stream stream);

  [[nodiscard]] Weights& weights() { return weights_; }
  [[nodiscard]] const Weights& weights() const { return weights_; }

  /// Q_i where agent i has its input from `own` and the rest have theirs from `others`. There is a
  /// column for each agent.
  [[nodiscard]] Matrix<T> values(const PerAgent& own, const PerAgent& others) const;

  /// The gradient of half the squared distance from values(inputs, inputs) to `targets`.
  [[nodiscard]] Weights gradient(const PerAgent& inputs, const Matrix<T>& targets) const;

 private:
  Weights weights_;
};

}  // namespace lemmata::cdcpg
