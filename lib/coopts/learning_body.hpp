#pragma once

// The body of learn(). It is slow to compile, so one file instantiates it for each scalar.

#include "lemmata/coopts/batched_learners.hpp"
#include "lemmata/coopts/learners.hpp"
#include "lemmata/coopts/learning.hpp"
#include "lemmata/coopts/one_hot_features.hpp"
#include "lemmata/coopts/phe.hpp"
#include "lemmata/coopts/ucb.hpp"

namespace lemmata::coopts {

template <class T>
class Learning {
 public:
  Learning(const LinearMdp<T>& instance, const LearningSettings& settings, const Stream& stream,
           const Observers<T>& observers)
      : instance_(instance), settings_(settings), stream_(stream), observers_(observers) {}

  LearningRun<T> run() const {
    if (instance_.features.size() == 0) return one_by_one(OneHotFeatures<T>(instance_.mdp.pairs()));
    if constexpr (Fast<T>) {
      // Past 20, updating one factor at a time beats making them afresh. LMC has no such update.
      const Index largest =
          settings_.method == Method::kLmc ? kernels::Posteriors::kLargestDimension : 20;
      if (instance_.dimension() <= largest && settings_.team.sampling == Sampling::kClosedForm) {
        return instance_.dimension() == 4 ? batched<4>() : batched<Eigen::Dynamic>();
      }
    }
    return one_by_one(DenseFeatures<T>(instance_.features));
  }

 private:
  [[nodiscard]] int learners() const { return settings_.team.agents * instance_.mdp.horizon; }

  /// log(4HKMd)
  [[nodiscard]] double log_factor() const {
    return log(4.0 * learners() * settings_.episodes * instance_.dimension());
  }

  [[nodiscard]] double bonus() const {
    return settings_.method == Method::kUcb ? settings_.bonus : 0;
  }

  [[nodiscard]] int samples() const {
    const bool draws = settings_.method == Method::kPhe || settings_.method == Method::kLmc;
    return draws ? settings_.team.samples : 1;
  }

  [[nodiscard]] BatchedLaw batched_law() const {
    if (settings_.method == Method::kPhe) return settings_.sigma;
    if (settings_.method != Method::kLmc) return Bonus{bonus()};
    const auto& [steps, step_size] = settings_.langevin;
    return kernels::LangevinRun{settings_.beta, steps ? 0 : 2 * log_factor(),
                                1.0 * steps.value_or(0), step_size.value_or(0)};
  }

  template <int Size>
  LearningRun<T> batched() const {
    const DenseFeatures<T, Size> features(instance_.features);
    BatchedLearners<Size> bank(features, batched_law(), settings_.team.lambda, learners(),
                               samples());
    return play(features, bank);
  }

  template <class Features>
  LearningRun<T> one_by_one(const Features& features) const {
    const auto with = [&](const auto& explorer) {
      Learners bank(features, explorer, T(settings_.team.lambda), settings_.team.sampling,
                    learners(), samples());
      return play(features, bank);
    };
    if (settings_.method == Method::kPhe) return with(Phe<Features>(settings_.sigma));
    if (settings_.method == Method::kLmc)
      return with(Lmc<Features>(settings_.beta, settings_.langevin, log_factor()));
    return with(Ucb<Features>(bonus()));
  }

  template <class Features, class Bank>
  LearningRun<T> play(const Features& features, Bank& bank) const {
    LinearTeam team(instance_, features, bank, settings_.team, stream_, observers_.each_agent);
    const int last_episodes = (settings_.episodes + 19) / 20;
    T returns(0);
    const auto after_episode = [&](int episode, int synchronizations) {
      if (episode > settings_.episodes - last_episodes) returns += team.last_return();
      if (observers_.after_episode)
        observers_.after_episode(episode, {team.regret(), synchronizations, team.last_return()});
    };
    const int synchronizations = cooperate(team, settings_.rule, settings_.episodes, after_episode);
    return {team.regret(), synchronizations, returns / last_episodes};
  }

  const LinearMdp<T>& instance_;
  const LearningSettings& settings_;
  const Stream& stream_;
  const Observers<T>& observers_;
};

template <class T>
LearningRun<T> learn(const LinearMdp<T>& instance, const LearningSettings& settings,
                     const Stream& stream, const Observers<T>& observers) {
  return Learning<T>(instance, settings, stream, observers).run();
}

}  // namespace lemmata::coopts
