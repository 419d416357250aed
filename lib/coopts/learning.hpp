#pragma once

#include "lemmata/coopts/linear_team.hpp"
#include "lemmata/coopts/lmc.hpp"
#include "lemmata/coopts/synchronization.hpp"

namespace lemmata::coopts {

enum class Method { kPhe, kLmc, kUcb, kGreedy };

struct LearningSettings {
  Method method = Method::kPhe;
  int episodes = 1;
  TeamSettings team;
  SyncRule rule;
  double sigma = 1;   ///< PHE's noise.
  double beta = 0.5;  ///< LMC's inverse temperature. 1/(2σ²) matches PHE for small steps.
  double bonus = 1;   ///< UCB's multiple of the uncertainty.
  LangevinSchedule langevin;
};

/// A run, or the part of it up to some episode. Regret and returns are exact expectations.
template <class T>
struct LearningRun {
  T group_regret;
  int synchronizations;
  /// The agents' mean return in the last episode. For a whole run it is averaged over the last
  /// twentieth of the episodes, since each episode's policy is a fresh random draw.
  T final_return;
};

template <class T>
struct Observers {
  std::function<void(int episode, const LearningRun<T>& so_far)> after_episode;
  EpisodeObserver<T> each_agent;
};

/// One run of CoopTS, for double or Real. In closed form, both follow the same path from the same
/// stream, unless two actions' values differ by no more than rounding. Throws DivergentStepSize or
/// LostRidge.
template <class T>
LearningRun<T> learn(const LinearMdp<T>& instance, const LearningSettings& settings,
                     const Stream& stream, const Observers<T>& observers = {});

/// The group regret of agents that draw every episode's policy uniformly at random.
double random_play_regret(const Mdp<double>& mdp, int agents, int episodes, Stream stream);

/// The determinant rule with the theorems' γ = K/(dM).
inline SyncRule preferred_rule(int episodes, Index dimension, int agents) {
  return SyncRule::determinant(episodes / static_cast<double>(dimension * agents));
}

}  // namespace lemmata::coopts
