#pragma once

#include <vector>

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

/// M agents that learn one MDP by optimistic least-squares value iteration, and the server that
/// pools their data: a team for cooperate(). `Explorer` draws the weight vectors.
template <class Features, class Explorer>
class LinearTeam {
 public:
  using T = typename Features::Scalar;

  /// `mdp` and `features` must outlive the team. Each agent gets a copy of `explorer` for each
  /// step.
  LinearTeam(const Mdp<T>& mdp, const Features& features, const Explorer& explorer,
             const TeamSettings& settings, const Stream& stream)
      : mdp_(mdp),
        features_(features),
        lambda_(settings.lambda),
        sampling_(settings.sampling),
        values_(mdp),
        server_(mdp.horizon, Dataset<Features>(features, mdp.states)),
        server_log_det_(mdp.horizon),
        policy_(mdp.states, mdp.horizon),
        q_(mdp.pairs()),
        value_(mdp.states),
        best_actions_(mdp.actions) {
    const Learner learner{server_[0], explorer,
                          Features::Columns::Zero(features.dimension(), settings.samples),
                          Design<Features>(features)};
    for (int m = 0; m < settings.agents; ++m) {
      agents_.push_back({stream.fork(m), std::vector<Learner>(mdp.horizon, learner)});
    }
    synchronize();
  }

  void play_episode() {
    for (Agent& agent : agents_) {
      plan(agent);
      regret_ += values_.optimal() - values_.of(policy_);
      act(agent);
    }
  }

  /// The most that an agent's own data has added to log det Λ at any step.
  [[nodiscard]] T largest_information_gain() const {
    T gain(0);
    for (const Agent& agent : agents_) {
      for (int h = 0; h < mdp_.horizon; ++h) {
        gain = max(gain, T(agent.steps[h].design.factor.log_det() - server_log_det_[h]));
      }
    }
    return gain;
  }

  void synchronize() {
    for (int h = 0; h < mdp_.horizon; ++h) {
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

 private:
  /// What one agent keeps for one step.
  struct Learner {
    Dataset<Features> local;
    Explorer explorer;
    typename Features::Columns weights;
    Design<Features> design;
  };

  struct Agent {
    Stream stream;
    std::vector<Learner> steps;
  };

  /// Sets policy_ to the greedy policy of Q_h = max_n φᵀwⁿ, truncated to [0, steps left].
  void plan(Agent& agent) {
    value_.setZero();
    for (int h = mdp_.horizon - 1; h >= 0; --h) {
      Learner& learner = agent.steps[h];
      learner.explorer.sample(
          {features_, lambda_, server_[h], learner.local, learner.design, value_}, sampling_,
          agent.stream, learner.weights);
      q_.setZero();
      for (Index n = 0; n < learner.weights.cols(); ++n)
        features_.raise(q_, learner.weights.col(n));
      for (int state = 0; state < mdp_.states; ++state) choose_action(state, h, agent.stream);
    }
  }

  /// Truncation makes ties common; they are broken uniformly at random.
  void choose_action(int state, int h, Stream& stream) {
    const T* q = &q_(mdp_.pair(state, 0));
    T best(0);
    for (int action = 0; action < mdp_.actions; ++action) best = max(best, q[action]);
    best = min(best, T(mdp_.horizon - h));
    int ties = 0;
    for (int action = 0; action < mdp_.actions; ++action) {
      best_actions_[ties] = action;
      ties += q[action] >= best ? 1 : 0;
    }
    value_(state) = best;
    policy_(state, h) = best_actions_[stream.below(ties)];
  }

  void act(Agent& agent) {
    int state = mdp_.start;
    for (int h = 0; h < mdp_.horizon; ++h) {
      Learner& learner = agent.steps[h];
      const int action = policy_(state, h);
      const Move<T>& move = mdp_.move(h, state, action);
      const int next_state = move.next_state(agent.stream.uniform());
      learner.local.add(features_, {mdp_.pair(state, action), move.reward, next_state}, sampling_);
      learner.design.update(features_, lambda_, server_[h], learner.local);
      state = next_state;
    }
  }

  const Mdp<T>& mdp_;
  const Features& features_;
  T lambda_;
  Sampling sampling_;
  ExactValues<T> values_;
  std::vector<Dataset<Features>> server_;
  std::vector<T> server_log_det_;
  std::vector<Agent> agents_;
  T regret_{0};

  // Working memory of the agent whose turn it is.
  Policy policy_;
  Vector<T> q_;
  Vector<T> value_;
  std::vector<int> best_actions_;
};

}  // namespace lemmata::coopts
