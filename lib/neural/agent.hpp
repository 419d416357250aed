#pragma once

#include <cstdint>
#include <memory>

#include "lemmata/neural/q_function.hpp"
#include "lemmata/neural/uncertainty.hpp"

namespace lemmata::neural {

/// A deep Q-learner: a Q function, its replay, and its way of choosing actions.
template <class T>
class Agent {
 public:
  /// It is one of `agents`, who take their steps together. `initial` gives its first weights.
  Agent(const AgentSettings& settings, const Spaces& spaces, int agents, const Stream& initial,
        const Stream& stream)
      : settings_(settings),
        spaces_(spaces),
        agents_(agents),
        q_(settings, spaces, initial, stream),
        replay_(spaces.observations, settings.buffer, settings.prioritized),
        batch_(spaces.observations, settings.batch),
        state_(spaces.observations, 1),
        choices_(stream.fork("choices")),
        sampling_(stream.fork("replay")) {
    if (settings.is_linear()) {
      uncertainty_ = std::make_unique<LinearUncertainty<T>>(q_.layout());
    } else if (settings.is_bandit()) {
      uncertainty_ = std::make_unique<GradientUncertainty<T>>(q_.layout());
    }
  }

  void begin_episode() { head_ = choices_.below(settings_.heads()); }

  /// The action to take while learning.
  int explore(std::span<const double> state) {
    if (choices_.uniform() < epsilon()) return choices_.below(spaces_.actions);
    Vector<T>& values = values_at(state, head_);
    if (uncertainty_) {
      const Vector<T>& variances = uncertainty_->variances(q_.parameters(0), state_);
      const bool sampled =
          settings_.method == Method::kNeuralTs || settings_.method == Method::kLinTs;
      for (Index a = 0; a < values.size(); ++a)
        values(a) += T(settings_.bonus) * T(sampled ? choices_.normal() : 1) * sqrt(variances(a));
    }
    return best(values);
  }

  int exploit(std::span<const double> state) { return best(values_at(state, std::nullopt)); }

  /// Stores a transition, its own or another agent's.
  void remember(const Transition& transition) {
    replay_.add(transition);
    largest_reward_ = max(largest_reward_, abs(settings_.reward_scale * transition.reward));
    if (!uncertainty_) return;
    look_at(transition.state);
    uncertainty_->record(q_.parameters(0), state_, transition.action);
  }

  /// What follows each of its own steps.
  void learn() {
    if (++steps_ * agents_ <= settings_.warm_up) return;
    for (int update = 0; update < settings_.updates_per_step(); ++update) {
      replay_.sample(batch_, sampling_);
      const Vector<double>& errors = q_.train(batch_);
      watch(errors.mean());
      replay_.reprioritize(batch_, errors);
    }
    if (steps_ % settings_.target_period == 0) q_.refresh_targets();
  }

  /// Whether a value or an error has been NaN, or over 10⁴ times the most that an episode could
  /// pay at the largest reward so far (or at 1). Adam's steps are bounded, so a network that has
  /// lost all meaning may never overflow.
  [[nodiscard]] bool diverged() const { return diverged_; }

  QFunction<T>& q_function() { return q_; }

 private:
  static int best(const Vector<T>& values) {
    return static_cast<int>(std::max_element(values.begin(), values.end()) - values.begin());
  }

  [[nodiscard]] double epsilon() const {
    const std::int64_t steps = steps_ * agents_;
    if (steps >= settings_.epsilon_steps) return settings_.final_epsilon();
    return 1 -
           (1 - settings_.final_epsilon()) * static_cast<double>(steps) / settings_.epsilon_steps;
  }

  void look_at(std::span<const double> state) { std::ranges::copy(state, state_.data()); }

  Vector<T>& values_at(std::span<const double> state, std::optional<int> head) {
    look_at(state);
    Vector<T>& values = q_.values(state_, head);
    watch(to_double<T>(values.cwiseAbs().sum()) / spaces_.actions);
    return values;
  }

  void watch(double size) {
    if (!(size <= 1e4 * spaces_.horizon * largest_reward_)) diverged_ = true;
  }

  AgentSettings settings_;
  Spaces spaces_;
  int agents_;
  QFunction<T> q_;
  std::unique_ptr<Uncertainty<T>> uncertainty_;
  Replay replay_;
  Minibatch batch_;
  Matrix<T> state_;
  Stream choices_;
  Stream sampling_;
  std::int64_t steps_ = 0;
  int head_ = 0;
  double largest_reward_ = 1;
  bool diverged_ = false;
};

}  // namespace lemmata::neural
