#pragma once

#include <tuple>
#include <vector>

#include "lemmata/coopts/episode_record.hpp"
#include "lemmata/coopts/mdp.hpp"
#include "lemmata/coopts/regression.hpp"
#include "lemmata/numeric/noise.hpp"

namespace lemmata::coopts {

struct TeamSettings {
  int agents = 1;
  int samples = 4;  ///< N, the weight vectors behind each Q function.
  double lambda = 1;
  Sampling sampling = Sampling::kClosedForm;
};

/// M agents that learn by optimistic least-squares value iteration, and the server that pools
/// their data: a team for cooperate(). `Bank` is a Learners or a BatchedLearners, in which learner
/// m·H + h serves agent m at step h. In closed form, time for an episode and memory do not grow
/// with the episodes played.
template <class Features, class Bank>
class LinearTeam {
 public:
  using T = typename Features::Scalar;

  /// The first three must outlive the team.
  LinearTeam(const LinearMdp<T>& instance, const Features& features, Bank& learners,
             const TeamSettings& settings, const Stream& stream, EpisodeObserver<T> observer = {})
      : shape_(instance.mdp),
        features_(features),
        learners_(learners),
        settings_(settings),
        server_(shape_.horizon, Dataset<Features>(features, shape_.states)),
        local_(static_cast<std::size_t>(settings.agents) * shape_.horizon, server_[0]),
        server_log_det_(shape_.horizon),
        observer_(std::move(observer)),
        stream_(stream.fork("choices")),
        noise_(stream.fork("noise")) {
    agents_.reserve(settings.agents);
    for (int m = 0; m < settings.agents; ++m) {
      const Mdp<T>& mdp = instance.played_by(m);
      agents_.push_back({m * shape_.horizon, &mdp, ExactValues<T>(mdp),
                         Policy(mdp.states, mdp.horizon), Vector<T>(mdp.states),
                         std::vector<StepRecord<T>>(observer_ ? mdp.horizon : 0)});
    }
    synchronize();
  }

  void play_episode() {
    if constexpr (Fast<T>) {
      plan_and_act_inlined();
    } else {
      plan_and_act();
    }
  }

  /// The most that an agent's own data has added to log det Λ at any step.
  [[nodiscard]] T largest_information_gain() const {
    T gain(0);
    for (const Agent& agent : agents_) {
      for (int h = 0; h < shape_.horizon; ++h) {
        gain = max(gain, T(learners_.log_det(agent.first_learner + h) - server_log_det_[h]));
      }
    }
    return gain;
  }

  void synchronize() {
    for (std::size_t learner = 0; learner < local_.size(); ++learner) {
      server_[learner % shape_.horizon].merge(local_[learner]);
      local_[learner].clear();
    }
    refresh_learners();
    for (int h = 0; h < shape_.horizon; ++h) server_log_det_[h] = learners_.log_det(h);
  }

  /// Σ (V* − V^π) over the agents and episodes so far, by dynamic programming.
  [[nodiscard]] const T& regret() const { return regret_; }

  /// The agents' mean V^π in the last episode.
  [[nodiscard]] T last_return() const { return last_return_ / settings_.agents; }

 private:
  struct Agent {
    int first_learner;
    const Mdp<T>* mdp;
    ExactValues<T> values;
    Policy policy;
    Vector<T> value;  ///< V at the step that was planned last.
    std::vector<StepRecord<T>> record;
  };

  void refresh_learners() {
    for (const Agent& agent : agents_) {
      for (int h = 0; h < shape_.horizon; ++h) {
        learners_.set_data(agent.first_learner + h, server_[h], local_[agent.first_learner + h]);
      }
    }
    learners_.prepare();
  }

  /// For double in a release only. Inlining all of Boost's arithmetic takes GCC a minute, and all
  /// of Eigen's assertions under the sanitizers more than ten.
#ifdef NDEBUG
  [[gnu::flatten]]
#endif
  void
  plan_and_act_inlined() {
    plan_and_act();
  }

  void plan_and_act() {
    // One agent's steps wait on each other. Going across the agents lets the processor overlap
    // them.
    for (Agent& agent : agents_) agent.value.setZero();
    for (int h = shape_.horizon - 1; h >= 0; --h) {
      for (Agent& agent : agents_) plan(agent, h);
    }
    last_return_ = 0;
    for (Agent& agent : agents_) {
      const T value = agent.values.of(agent.policy);
      regret_ += agent.values.optimal() - value;
      last_return_ += value;
      act(agent);
      if (observer_) observer_(agent.first_learner / shape_.horizon, agent.record);
    }
    refresh_learners();
  }

  /// Makes the policy greedy at step h for Q_h: the learner's estimate, truncated to [0, steps
  /// left].
  void plan(Agent& agent, int h) {
    const int learner = agent.first_learner + h;
    const T* estimate =
        learners_.estimate(learner, server_[h], local_[learner], agent.value, noise_);
    // A failed factorisation spoils every estimate. A maximum over the draws turns its NaN into the
    // lowest double on some processors.
    if (!(abs(estimate[0]) < std::numeric_limits<double>::max())) throw LostRidge();
    if (observer_) record_plan(agent, h, estimate);
    for (int state = 0; state < shape_.states; ++state)
      choose_action(agent, state, h, estimate + shape_.pair(state, 0));
  }

  /// Truncation makes ties common; they are broken uniformly at random.
  void choose_action(Agent& agent, int state, int h, const T* estimate) {
    const int actions = shape_.actions;
    T best = estimate[0];
    for (int action = 1; action < actions; ++action) best = max(best, estimate[action]);
    // An action is greedy if its estimate reaches this. If none is positive, Q is 0 for all.
    const T enough =
        best > 0 ? min(best, T(shape_.horizon - h)) : T(std::numeric_limits<double>::lowest());
    agent.value(state) = max(enough, T(0));
    int ties = 0;
    int last = 0;
    for (int action = 0; action < actions; ++action) {
      const int greedy = estimate[action] >= enough ? 1 : 0;
      ties += greedy;
      last = max(last, greedy * action);
    }
    for (int skipped = ties == 1 ? 0 : stream_.below(ties); skipped > 0;) {
      skipped -= estimate[--last] >= enough ? 1 : 0;
    }
    agent.policy(state, h) = last;
  }

  void act(Agent& agent) {
    int state = shape_.start;
    for (int h = 0; h < shape_.horizon; ++h) {
      const int action = agent.policy(state, h);
      const Move<T>& move = agent.mdp->move(h, state, action);
      const int pair = shape_.pair(state, action);
      state = move.next_state(stream_.uniform());
      if (observer_)
        std::tie(agent.record[h].pair, agent.record[h].next_state) = std::pair(pair, state);
      local_[agent.first_learner + h].add(features_, {pair, move.reward, state},
                                          settings_.sampling);
    }
  }

  [[gnu::noinline]] void record_plan(Agent& agent, int h, const T* estimate) {
    const int learner = agent.first_learner + h;
    Design<Features> design(features_);
    design.update(features_, settings_.lambda, server_[h], local_[learner]);
    agent.record[h] = {
        Features::as_matrix(design.matrix),
        design.factor.solve(target_moment(server_[h], local_[learner], agent.value)),
        learners_.weights(learner), agent.value,
        Vector<T>::Map(estimate, shape_.pairs()).cwiseMax(T(0)).cwiseMin(T(shape_.horizon - h))};
  }

  const Mdp<T>& shape_;  // For the sizes and the start, which all agents' MDPs share.
  const Features& features_;
  Bank& learners_;
  TeamSettings settings_;
  std::vector<Dataset<Features>> server_;
  std::vector<Dataset<Features>> local_;  // By learner.
  std::vector<T> server_log_det_;
  std::vector<Agent> agents_;
  EpisodeObserver<T> observer_;
  Stream stream_;
  Noise noise_;
  T regret_{0};
  T last_return_{0};
};

}  // namespace lemmata::coopts
