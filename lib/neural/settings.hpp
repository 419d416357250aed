#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "lemmata/coopts/synchronization.hpp"
#include "lemmata/neural/optimizer.hpp"

namespace lemmata::neural {

enum class Method {
  kPhe,
  kLmc,
  kDqn,
  kDoubleDqn,
  kBootstrapped,
  kNoisyNet,
  kNeuralTs,
  kNeuralUcb,
  kLinTs,
  kLinUcb
};

inline constexpr auto kMethodNames =
    std::to_array<std::string_view>({"phe", "lmc", "dqn", "double-dqn", "bootstrapped", "noisy-net",
                                     "neural-ts", "neural-ucb", "lin-ts", "lin-ucb"});

constexpr std::string_view name_of(Method method) {
  return kMethodNames.at(static_cast<std::size_t>(method));
}

enum class Loss { kSquared, kHuber };

/// One agent's method and hyperparameters. The defaults are the authors' for the N-chain.
struct AgentSettings {
  Method method = Method::kPhe;
  std::vector<int> hidden{32, 32, 32};  ///< LinTS and LinUCB have none, whatever this says.
  Loss loss = Loss::kSquared;
  double learning_rate = 1e-4;
  double discount = 0.99;
  double reward_scale = 1;  ///< Rewards are learned times this, which should bring them near 1.
  int batch = 32;
  int buffer = 10'000;
  bool prioritized = false;
  int target_period = 100;  ///< In the agent's own steps.
  /// These two count the steps of the whole team. Learning starts after `warm_up`, and ε falls
  /// from 1 to its final value over `epsilon_steps`.
  int warm_up = 1000;
  int epsilon_steps = 1000;
  std::optional<double> epsilon;  ///< By default 0.01 up to Double DQN, and 0 for the rest.
  std::optional<int> updates;     ///< After each step. By default 4 for LMC, and 1 for the rest.

  int samples = 4;             ///< PHE's networks, or Bootstrapped DQN's heads.
  double reward_noise = 1e-2;  ///< PHE's.
  double ridge = 1e-3;         ///< PHE's λ.
  double ridge_noise = 1e-3;   ///< PHE's.
  Langevin langevin;           ///< LMC's.
  double weight_noise = 0.4;   ///< NoisyNet's initial σ·√fan-in.
  double bonus = 0.1;          ///< The bandit methods' multiple of the uncertainty.

  [[nodiscard]] bool is_bandit() const { return method >= Method::kNeuralTs; }
  [[nodiscard]] bool is_linear() const { return method >= Method::kLinTs; }
  [[nodiscard]] int networks() const { return method == Method::kPhe ? samples : 1; }
  [[nodiscard]] int heads() const { return method == Method::kBootstrapped ? samples : 1; }
  [[nodiscard]] int updates_per_step() const {
    return updates.value_or(method == Method::kLmc ? 4 : 1);
  }
  [[nodiscard]] double final_epsilon() const {
    return epsilon.value_or(method <= Method::kDoubleDqn ? 0.01 : 0);
  }
};

struct TeamSettings {
  AgentSettings agent;
  int episodes = 1;  ///< Of each agent.
  coopts::SyncRule rule;
  /// Whether a synchronisation averages the agents' weights, in place of pooling their transitions.
  bool federated = false;
  int evaluations = 0;  ///< Episodes that each agent plays at the end, greedily and not learning.
};

}  // namespace lemmata::neural
