#pragma once

#include "lemmata/coopts/linear_team.hpp"
#include "lemmata/coopts/synchronization.hpp"

namespace lemmata::coopts {

enum class Method { kPhe, kLmc };

struct LearningSettings {
  Method method = Method::kPhe;
  int episodes = 1;
  TeamSettings team;
  SyncRule rule;
  double sigma = 1;   ///< PHE's noise.
  double beta = 0.5;  ///< LMC's inverse temperature. 1/(2σ²) matches PHE for small steps.
};

template <class T>
struct LearningRun {
  T group_regret;
  int synchronizations;
};

/// One run of CoopTS, for double or Real. In closed form, both follow the same path from the same
/// stream, unless two actions' values differ by no more than rounding.
template <class T>
LearningRun<T> learn(const LinearMdp<T>& instance, const LearningSettings& settings,
                     const Stream& stream);

/// The group regret of agents that draw every episode's policy uniformly at random.
double random_play_regret(const Mdp<double>& mdp, int agents, int episodes, Stream stream);

/// The determinant rule with the theorems' γ = K/(dM).
inline SyncRule preferred_rule(int episodes, Index dimension, int agents) {
  return SyncRule::determinant(episodes / static_cast<double>(dimension * agents));
}

}  // namespace lemmata::coopts
