#pragma once

#include <memory>

#include "lemmata/cdcpg/rollout.hpp"

namespace lemmata::cdcpg {

/// What one least-squares critic found in one iteration.
struct SolveRecord {
  double sigma_min = 0;    ///< Of M̂ + λI.
  bool singular = false;   ///< σ_min was not above the threshold, so the weights are 0.
  bool projected = false;  ///< The weights were longer than W*.
};

struct CriticsShape {
  Index features = 0;  ///< Of the largest critic.
  Index received = 0;  ///< The most numbers that an agent gathers from critics in an iteration.
  /// L, for least-squares critics whose features are bounded.
  std::optional<double> feature_bound;
  NextActions next_actions = NextActions::kNone;
};

/// The critics of all the agents. The methods differ in nothing else, but for the policy's radius.
template <class T>
class Critics {
 public:
  virtual ~Critics() = default;

  [[nodiscard]] virtual CriticsShape shape() const = 0;

  /// Learns from samples of the current policy. There is a record for each least-squares solve.
  virtual std::vector<SolveRecord> fit(const Samples<T>& samples) = 0;

  /// What multiplies each agent's score in its gradient: a column for each agent.
  [[nodiscard]] virtual Matrix<T> signals(const Samples<T>& samples,
                                          const Parameters<T>& theta) const = 0;
};

struct CriticSettings {
  int kappa = 1;
  double lambda = 1e-4;
  double sigma_threshold = 1e-12;
  double weight_radius = 1000;  ///< W*
  int features = 50;            ///< m
  double alpha = 0.01;
  /// Algorithm 1 as printed: no baseline is subtracted, and random features have no constant.
  bool literal = false;
};

/// The functions below throw std::invalid_argument beyond these.
inline constexpr Index kMostFeatures = 4096;
inline constexpr int kMostAttentionAgents = 128;

/// Algorithm 1's critics (Definition 3): φ = (r, 1, φ̂) on the drifts of N_i^κ, and the baseline is
/// Q̂ at the central actions.
template <class T>
std::unique_ptr<Critics<T>> random_feature_critics(const Network<T>& network,
                                                   const CriticSettings& settings,
                                                   const Stream& stream);

/// The critics of the paper's main comparison: V̂ is linear in 1 and the products of two state
/// coordinates of N_i^κ, Q̂ = r + γV̂(s′), and the baseline is V̂(s).
template <class T>
std::unique_ptr<Critics<T>> quadratic_critics(const Network<T>& network,
                                              const CriticSettings& settings);

/// Independent learners: a quadratic critic of the agent's own reward on what its policy sees,
/// which it shares with nobody.
template <class T>
std::unique_ptr<Critics<T>> independent_critics(const Network<T>& network,
                                                const CriticSettings& settings);

/// One quadratic critic of the total reward on the whole state.
template <class T>
std::unique_ptr<Critics<T>> central_critic(const Network<T>& network,
                                           const CriticSettings& settings);

/// The networked actor-critic of Zhang, Yang, Liu, Zhang and Başar (2018), in its state-value form,
/// with discounting. Each agent holds linear models of the team's value and of the team's reward,
/// on quadratic features of the whole network. It alternates TD steps on its own reward with
/// averaging over its neighbours, by Metropolis weights.
template <class T>
std::unique_ptr<Critics<T>> consensus_critics(const Network<T>& network, bool baseline);

/// The attention critic of Iqbal and Sha (2019), with one head. Each agent's Q of its own reward
/// attends to the encoded states and actions of all the others. The baseline is Q with the agent's
/// own action replaced by the central one.
template <class T>
std::unique_ptr<Critics<T>> attention_critics(const Network<T>& network, bool baseline,
                                              const Stream& stream);

}  // namespace lemmata::cdcpg
