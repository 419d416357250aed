#include "lemmata/catalogue/coopts/neural_targets.hpp"

#include "lemmata/engine/search.hpp"
#include "lemmata/neural/q_function.hpp"

namespace lemmata::coopts {
namespace {

/// One transition, what a DQN that has trained on it makes of it, and the error of its next step.
Case trained_once(Choices& choices) {
  const neural::Spaces spaces{.observations = 3, .actions = 2, .horizon = 1};
  neural::AgentSettings settings{.method = neural::Method::kDqn, .hidden = {5}, .batch = 1};
  settings.discount = choices.real(0.5, 1);
  Stream stream = choices.stream();
  neural::Minibatch batch(spaces.observations, 1);
  stream.fill_normal({batch.states.data(), 3});
  stream.fill_normal({batch.next.data(), 3});
  batch.actions(0) = choices.integer(0, 1);
  batch.rewards(0) = choices.centred(1);
  batch.continues(0) = choices.chance(0.25) ? 0 : 1;

  neural::QFunction<double> q(settings, spaces, stream.fork("weights"), stream.fork("noise"));
  Case inputs{{"discount", settings.discount * batch.continues(0)},
              {"r", settings.reward_scale * batch.rewards(0)},
              {"V_target", q.values(batch.next, std::nullopt).maxCoeff()}};
  q.train(batch);
  inputs.add({"V_online", q.values(batch.next, std::nullopt).maxCoeff()});
  inputs.add({"Q", q.values(batch.states, std::nullopt)(batch.actions(0))});
  inputs.add({"reported", q.train(batch)(0)});
  return inputs;
}

}  // namespace

Check regresses_on(const std::string& next_value) {
  const auto statement = [next_value]<class T>(Trial<T>& trial) {
    const T target = trial.scalar("r") + trial.scalar("discount") * trial.scalar(next_value);
    // The values were computed in double, as short sums of terms under 100.
    trial.at_most("target", abs(trial.scalar("reported") - abs(trial.scalar("Q") - target)),
                  T(1) / 1e9, {100, 8});
  };
  return search({.name = "targets",
                 .method = "After one step, a DQN's error is formed again from its values.",
                 .generate = trained_once,
                 .statement = statement,
                 .cases = budget(5000)});
}

}  // namespace lemmata::coopts
