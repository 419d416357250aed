#pragma once

#include <vector>

#include "lemmata/coopts/episode_record.hpp"
#include "lemmata/coopts/mdp.hpp"
#include "lemmata/coopts/regression.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::coopts {

struct TeamSettings {
  int agents = 1;
  int samples = 4;  ///< N, the weight vectors behind each Q function.
  double lambda = 1;
  Sampling sampling = Sampling::kClosedForm;
};

/// M agents that learn by optimistic least-squares value iteration, and the server that pools
/// their data: a team for cooperate(). `Explorer` draws the weight vectors, and may add a bonus.
/// In closed form, time for an episode and memory do not grow with the episodes played.
template <class Features, class Explorer>
class LinearTeam {
 public:
  using T = typename Features::Scalar;

  /// `instance` and `features` must outlive the team. Each agent gets a copy of `explorer` for
  /// each step.
  LinearTeam(const LinearMdp<T>& instance, const Features& features, const Explorer& explorer,
             const TeamSettings& settings, const Stream& stream, EpisodeObserver<T> observer = {})
      : shape_(instance.mdp),
        features_(features),
        lambda_(settings.lambda),
        sampling_(settings.sampling),
        server_(shape_.horizon, Dataset<Features>(features, shape_.states)),
        server_log_det_(shape_.horizon),
        observer_(std::move(observer)),
        policy_(shape_.states, shape_.horizon),
        q_(shape_.pairs()),
        value_(shape_.states),
        best_actions_(shape_.actions),
        record_(shape_.horizon) {
    const Learner learner{server_[0], explorer,
                          Features::Columns::Zero(features.dimension(), settings.samples),
                          Design<Features>(features)};
    agents_.reserve(settings.agents);
    for (int m = 0; m < settings.agents; ++m) {
      const Mdp<T>& mdp = instance.played_by(m);
      agents_.push_back(
          {&mdp, ExactValues<T>(mdp), stream.fork(m), std::vector<Learner>(mdp.horizon, learner)});
    }
    synchronize();
  }

  [[gnu::flatten]] void play_episode() {
    last_return_ = 0;
    for (Agent& agent : agents_) {
      plan(agent);
      const T value = agent.values.of(policy_);
      regret_ += agent.values.optimal() - value;
      last_return_ += value;
      act(agent);
      if (observer_) observer_(static_cast<int>(&agent - agents_.data()), record_);
    }
  }

  /// The most that an agent's own data has added to log det Λ at any step.
  [[nodiscard]] T largest_information_gain() const {
    T gain(0);
    for (const Agent& agent : agents_) {
      for (int h = 0; h < shape_.horizon; ++h) {
        gain = max(gain, T(agent.steps[h].design.factor.log_det() - server_log_det_[h]));
      }
    }
    return gain;
  }

  void synchronize() {
    for (int h = 0; h < shape_.horizon; ++h) {
      for (Agent& agent : agents_) {
        server_[h].merge(agent.steps[h].local);
        agent.steps[h].local.clear();
      }
      Design<Features> pooled(features_);
      pooled.update(features_, lambda_, server_[h], agents_[0].steps[h].local);
      server_log_det_[h] = pooled.factor.log_det();
      for (Agent& agent : agents_) agent.steps[h].design = pooled;
    }
  }

  /// Σ (V* − V^π) over the agents and episodes so far, by dynamic programming.
  [[nodiscard]] const T& regret() const { return regret_; }

  /// The agents' mean V^π in the last episode.
  [[nodiscard]] T last_return() const { return last_return_ / static_cast<int>(agents_.size()); }

 private:
  /// What one agent keeps for one step.
  struct Learner {
    Dataset<Features> local;
    Explorer explorer;
    typename Features::Columns weights;
    Design<Features> design;
  };

  struct Agent {
    const Mdp<T>* mdp;
    ExactValues<T> values;
    Stream stream;
    std::vector<Learner> steps;
  };

  /// Sets policy_ to the greedy policy of Q_h = max_n φᵀwⁿ, truncated to [0, steps left].
  void plan(Agent& agent) {
    value_.setZero();
    for (int h = shape_.horizon - 1; h >= 0; --h) {
      Learner& learner = agent.steps[h];
      const Regression<Features> regression{features_,     lambda_,        server_[h],
                                            learner.local, learner.design, value_};
      learner.explorer.sample(regression, sampling_, agent.stream, learner.weights);
      features_.largest_values(learner.weights, q_);
      if constexpr (requires { &Explorer::add_bonus; }) learner.explorer.add_bonus(regression, q_);
      q_ = q_.cwiseMax(T(0)).cwiseMin(T(shape_.horizon - h));
      if (observer_) record_plan(record_[h], regression, learner.weights);
      for (int state = 0; state < shape_.states; ++state) choose_action(state, h, agent.stream);
    }
  }

  [[gnu::noinline]] void record_plan(StepRecord<T>& record, const Regression<Features>& regression,
                                     const typename Features::Columns& weights) const {
    record = {Features::as_matrix(regression.design.matrix), regression.minimizer(), weights,
              value_, q_};
  }

  /// Truncation makes ties common; they are broken uniformly at random.
  void choose_action(int state, int h, Stream& stream) {
    const int actions = shape_.actions;
    const T* q = &q_(shape_.pair(state, 0));
    T best = q[0];
    for (int action = 1; action < actions; ++action) best = max(best, q[action]);
    int ties = 0;
    for (int action = 0; action < actions; ++action) {
      best_actions_[ties] = action;
      ties += q[action] >= best ? 1 : 0;
    }
    value_(state) = best;
    policy_(state, h) = best_actions_[stream.below(ties)];
  }

  void act(Agent& agent) {
    int state = shape_.start;
    for (int h = 0; h < shape_.horizon; ++h) {
      Learner& learner = agent.steps[h];
      const int action = policy_(state, h);
      const Move<T>& move = agent.mdp->move(h, state, action);
      const int pair = record_[h].pair = shape_.pair(state, action);
      state = record_[h].next_state = move.next_state(agent.stream.uniform());
      learner.local.add(features_, {pair, move.reward, state}, sampling_);
      learner.design.update(features_, lambda_, server_[h], learner.local);
    }
  }

  const Mdp<T>& shape_;  // For the sizes and the start, which all agents' MDPs share.
  const Features& features_;
  T lambda_;
  Sampling sampling_;
  std::vector<Dataset<Features>> server_;
  std::vector<T> server_log_det_;
  std::vector<Agent> agents_;
  EpisodeObserver<T> observer_;
  T regret_{0};
  T last_return_{0};

  // Working memory of the agent whose turn it is.
  Policy policy_;
  Vector<T> q_;
  Vector<T> value_;
  std::vector<int> best_actions_;
  std::vector<StepRecord<T>> record_;
};

}  // namespace lemmata::coopts
