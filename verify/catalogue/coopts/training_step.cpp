#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/catalogue/coopts/neural_targets.hpp"
#include "lemmata/catalogue/coopts/tier_checks.hpp"
#include "lemmata/coopts/sampler_law.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/neural/q_function.hpp"

namespace lemmata::coopts {
namespace {

Case few_steps(Choices& choices) {
  const auto whole = [&choices](int low, int high) -> double { return choices.integer(low, high); };
  return {{"method", whole(0, std::ssize(neural::kMethodNames) - 1)},
          {"huber", whole(0, 1)},
          {"width", choices.one_of({2.0, 5.0, 9.0, 32.0})},
          {"depth", whole(1, 2)},
          {"batch", whole(1, 5)},
          {"steps", whole(1, 2)},
          {"seed", whole(0, 1 << 30)}};
}

template <class T>
void compare_steps(Trial<T>& trial) {
  const neural::Spaces spaces{.observations = 3, .actions = 2, .horizon = 1};
  const neural::AgentSettings settings{
      .method = static_cast<neural::Method>(trial.integer("method")),
      .hidden = std::vector<int>(trial.integer("depth"), trial.integer("width")),
      .loss = trial.integer("huber") == 1 ? neural::Loss::kHuber : neural::Loss::kSquared,
      .batch = trial.integer("batch"),
      .samples = 2};
  Stream stream(trial.integer("seed"));
  neural::QFunction<T> q(settings, spaces, stream.fork("weights"), stream.fork("noise"));
  const Vector<T> start = q.parameters(0);
  neural::Replay replay(spaces.observations, settings.batch, false);
  neural::Minibatch batch(spaces.observations, settings.batch);
  for (int i = 0; i < settings.batch; ++i) {
    std::array<double, 6> states;
    stream.fill_normal(states);
    replay.add({std::span(states).first(3), stream.below(2), stream.normal(),
                std::span(states).last(3), stream.below(4) == 0});
  }
  const int steps = trial.integer("steps");
  for (int step = 0; step < steps; ++step) {
    replay.sample(batch, stream);
    q.train(batch);
  }
  // Values and gradients are of order 1, and come from sums over the layers and the batch. Where a
  // gradient is near zero, Adam magnifies its error by η/ε.
  const int sums = 4 * (trial.integer("depth") * trial.integer("width") + settings.batch + 8);
  const Vector<T> change = q.parameters(0) - start;
  trial.tiers_agree("change_of_weights", Matrix<T>(change),
                    {4, steps * sums, 1 + settings.learning_rate / neural::kAdamFloor});
}

/// Under a constant gradient g the moments are m = (1 − 0.9ᵗ)·g and v = (1 − 0.999ᵗ)·g².
template <class T>
void moves_as_predicted(Trial<T>& trial, bool adam_is_corrected) {
  const double eta = trial.inputs().at("eta")(0);
  const int steps = trial.integer("steps");
  const T g = trial.scalar("g");
  const T floor(neural::kAdamFloor);
  const neural::Langevin langevin;
  neural::Optimizer<T> adam(1, eta, std::nullopt);
  neural::Optimizer<T> sgld(1, eta, langevin);
  Vector<T> by_adam = Vector<T>::Zero(1);
  Vector<T> by_sgld = by_adam;
  UnitNoise silence;
  T first_decay(1);
  T second_decay(1);
  T uncorrected(0);
  for (int t = 0; t < steps; ++t) {
    adam.step(by_adam, Vector<T>::Constant(1, g), silence);
    sgld.step(by_sgld, Vector<T>::Constant(1, g), silence);
    first_decay *= T(9) / 10;
    second_decay *= T(999) / 1000;
    uncorrected += (1 - first_decay) * g / (sqrt(1 - second_decay) * abs(g) + floor);
  }
  // A step is at most η·(|g| + 7), and 1 − 0.999ᵗ loses three digits.
  const Accuracy accuracy{eta * steps * (abs(to_double(g)) + 7), 16 * steps, 1000};
  const T corrected = T(steps) * g / (abs(g) + floor);
  trial.equal("adam", by_adam(0), -T(eta) * (adam_is_corrected ? corrected : uncorrected),
              accuracy);
  trial.equal("adam_sgld", by_sgld(0),
              -T(eta) * (T(steps) * g + T(langevin.bias_factor) * uncorrected), accuracy);
}

Check optimizers(bool adam_is_corrected) {
  const auto constant_gradient = [](Choices& choices) -> Case {
    return {{"g", choices.one_of({1.0, -1.0}) * choices.magnitude(1e-10, 100)},
            {"eta", choices.magnitude(1e-5, 1)},
            {"steps", 1.0 * choices.integer(1, 40)}};
  };
  return search({.name = "optimizers",
                 .method = "Up to 40 steps under a constant gradient, against the closed form.",
                 .generate = constant_gradient,
                 .statement = [=](auto& trial) { moves_as_predicted(trial, adam_is_corrected); },
                 .cases = budget(10'000)});
}

}  // namespace

Check training_steps_agree() {
  return search({.name = "tiers",
                 .method = "One or two training steps of each method, from the same weights, "
                           "minibatches and noise, change each weight alike in both tiers.",
                 .generate = few_steps,
                 .statement = Statement::uncertified([](auto& trial) { compare_steps(trial); }),
                 .cases = budget(200),
                 .reference_cases = budget(300)});
}

Claim training_step() {
  return {.id = "coopts/training-step",
          .title = "A neural training step is the same in both tiers",
          .source = "CoopTS, Appendix K.1",
          .statement =
              "The vector kernels' training step is the reference's, up to rounding. Under a "
              "constant gradient g, Adam's step is −η·g/(|g| + ε), and step t of Adam SGLD has the "
              "mean −η·(g + a·(1 − 0.9ᵗ)g/(√(1 − 0.999ᵗ)·|g| + ε)). A step regresses Q(s, a) on r "
              "+ discount·V(s′), with V from the target network.",
          .hypotheses = "Both tiers start from the same weights and are given the same draws.",
          .checks = {training_steps_agree(), optimizers(true), regresses_on("V_target")},
          .control = {"Adam's step has no correction for bias, like that of Adam SGLD; and V is "
                      "from the online network.",
                      {optimizers(false), regresses_on("V_online")}}};
}

}  // namespace lemmata::coopts
