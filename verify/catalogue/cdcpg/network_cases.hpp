#pragma once

// Finite networks as inputs of a case. Statements are about agent 0.

#include <optional>
#include <vector>

#include "lemmata/cdcpg/constants.hpp"
#include "lemmata/cdcpg/finite_network.hpp"
#include "lemmata/engine/search/choices.hpp"
#include "lemmata/engine/trial.hpp"

namespace lemmata::cdcpg {

/// Up to five agents and seven bits, with κ_π = 0 or 1 and κ = κ_π + 1. There is often an agent
/// outside the window.
Case any_network(Choices& choices);

/// Up to κ_π + 3 bits: the fewest that reach outside the window, and so quick to shrink.
Case small_network(Choices& choices, int policy_radius);

/// A network of up to six bits with a critic for each agent.
Case network_with_critics(Choices& choices);

/// Adds `phi`: one or two features of agent 0's (κ + 1)-hop window, in the unit ball.
Case network_with_features(Choices& choices, int policy_radius);

/// An agent's critic. The paper's proofs ask of φ̂ and μ̂ only that ‖φ̂‖² ≤ 2, ∫‖μ̂‖ ≤ √2·g̃, and that
/// ⟨φ̂, μ̂⟩ is within ε_P of the kernel. Here φ̂(z) is the law of the neighbourhood's next state plus
/// an error of the case's choice, and μ̂(y) is the y-th unit vector.
template <class T>
struct LocalCritic {
  Matrix<T> phi;      ///< (r, φ̂), a row for each pair.
  Matrix<T> phi_bar;  ///< E[φ | window]
  Vector<T> weights;  ///< w = (1, γ∫μ̂·V^aux)
};

template <class T>
class NetworkCase {
 public:
  /// `constants` gets the least r̄ and c that the first `agents_bounded` agents allow.
  explicit NetworkCase(const Trial<T>& trial, int agents_bounded = 1);

  /// The states and actions within κ hops, and the states alone.
  [[nodiscard]] Bits window(int agent = 0) const;
  [[nodiscard]] Bits state_window(int agent = 0) const;

  /// The case's `phi` as a function of the pair.
  [[nodiscard]] Matrix<T> features() const;

  /// Raises ε_P and g̃ to cover this critic.
  LocalCritic<T> critic(int agent = 0);

  /// M⁻¹b, with μ lowered to σ_min(M). Empty unless that is surely above 2⁻²⁰.
  std::optional<Vector<T>> lstd_solution(const LocalCritic<T>& critic, int agent = 0);

  /// A sampled critic's weights on the event of Theorem 3: within ε_Q/L of `solution`.
  [[nodiscard]] Vector<T> sampled_weights(const Vector<T>& solution, int agent = 0) const;
  /// At most Q_max, and so under the L·W* that Theorem 4 allows.
  [[nodiscard]] T epsilon_q() const;

  /// For a quantity made of terms of this size, and one that also depends on M⁻¹.
  [[nodiscard]] Accuracy accuracy(const T& scale) const;
  [[nodiscard]] Accuracy lstd_accuracy(const T& scale) const;
  /// For values, and the bounds on them.
  [[nodiscard]] Accuracy value_accuracy() const;

  FiniteNetwork<T> network;
  Constants<T> constants;

 private:
  const Trial<T>* trial_;
};

}  // namespace lemmata::cdcpg
