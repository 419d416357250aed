#pragma once

// The body of learn(). It is slow to compile, so one file instantiates it for each scalar.

#include "lemmata/coopts/learning.hpp"
#include "lemmata/coopts/one_hot_features.hpp"
#include "lemmata/coopts/phe.hpp"
#include "lemmata/coopts/ucb.hpp"

namespace lemmata::coopts {

template <class Features, class T = typename Features::Scalar>
LearningRun<T> learn_with(const Features& features, const LinearMdp<T>& instance,
                          const LearningSettings& settings, const Stream& stream,
                          const Observers<T>& observers) {
  const auto run = [&](const auto& explorer) -> LearningRun<T> {
    LinearTeam team(instance, features, explorer, settings.team, stream, observers.each_agent);
    const int last_episodes = (settings.episodes + 19) / 20;
    T returns(0);
    const int synchronizations =
        cooperate(team, settings.rule, settings.episodes, [&](int episode, int so_far) {
          if (episode > settings.episodes - last_episodes) returns += team.last_return();
          if (observers.after_episode)
            observers.after_episode(episode, {team.regret(), so_far, team.last_return()});
        });
    return {team.regret(), synchronizations, returns / last_episodes};
  };
  if (settings.method == Method::kPhe) return run(Phe<Features>(settings.sigma));
  if (settings.method == Method::kLmc) {
    const double size = 4.0 * instance.mdp.horizon * settings.episodes * settings.team.agents *
                        instance.dimension();
    return run(Lmc<Features>(features, settings.beta, settings.langevin, log(size)));
  }
  return run(Ucb<Features>(settings.method == Method::kUcb ? settings.bonus : 0));
}

template <class T>
LearningRun<T> learn(const LinearMdp<T>& instance, const LearningSettings& settings,
                     const Stream& stream, const Observers<T>& observers) {
  const auto with = [&](const auto& features) {
    return learn_with(features, instance, settings, stream, observers);
  };
  if (instance.features.size() == 0) return with(OneHotFeatures<T>(instance.mdp.pairs()));
  if constexpr (Fast<T>) {
    if (instance.dimension() == 4) return with(DenseFeatures<T, 4>(instance.features));
  }
  return with(DenseFeatures<T>(instance.features));
}

}  // namespace lemmata::coopts
