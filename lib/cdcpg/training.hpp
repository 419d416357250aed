#pragma once

#include <functional>

#include "lemmata/cdcpg/critics.hpp"

namespace lemmata::cdcpg {

enum class Learner {
  kQuadratic,
  kRandomFeatures,
  kCentralized,
  kConsensus,
  kAttention,
  kIndependent
};

/// The critics of CDCPG, in its two forms, or of a baseline. The centralized baseline is meant for
/// a policy whose radius is kWholeNetwork.
template <class T>
std::unique_ptr<Critics<T>> make_critics(Learner learner, const Network<T>& network,
                                         const CriticSettings& settings, const Stream& stream);

/// The defaults are those of the paper's experiments.
struct Schedule {
  int iterations = 200;           ///< K
  Index critic_samples = 2000;    ///< M_s
  Index gradient_samples = 1024;  ///< M_g
  double step = 0.05;             ///< η
  bool cosine_decay = true;
  /// Return a uniformly drawn iterate, as the theorems do, and not the last.
  bool random_output = false;
};

/// What the critics' samples showed of the policy that an iteration began with.
struct Evaluation {
  double sampled_return;  ///< Per agent.
  std::vector<SolveRecord> solves;
};

/// Called after each iteration, with the new parameters.
template <class T>
using Observer = std::function<void(const Evaluation&, const Parameters<T>&)>;

template <class T>
Parameters<T> initial_parameters(const Network<T>& network) {
  Parameters<T> theta(network.agents());
  for (int i = 0; i < network.agents(); ++i) theta[i] = network.policy.initial_parameters(i);
  return theta;
}

/// Each agent's estimate (37) of the gradient of the total return in its own parameters.
template <class T>
Parameters<T> estimate_gradient(const Network<T>& network, const Critics<T>& critics,
                                const Parameters<T>& theta, const Samples<T>& samples);

/// Algorithm 1. It throws std::runtime_error if a number stops being finite.
template <class T>
Parameters<T> train(const Network<T>& network, Critics<T>& critics, const Schedule& schedule,
                    const Stream& stream, const Observer<T>& observe = {});

}  // namespace lemmata::cdcpg
