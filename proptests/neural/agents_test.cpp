#include "lemmata/neural/information.hpp"
#include "lemmata/neural/q_function.hpp"
#include "lemmata/neural/uncertainty.hpp"
#include "lemmata/numeric/linear_algebra.hpp"
#include "support/matrices.hpp"

namespace lemmata::test {
namespace {

using neural::Method;
using neural::Minibatch;
using neural::QFunction;
using neural::Replay;

/// Transition i has the state i, the next state −i and the reward i.
Replay numbered(int count, int capacity, bool prioritized) {
  Replay replay(1, capacity, prioritized);
  for (int i = 0; i < count; ++i) {
    const std::array<double, 2> states{1.0 * i, -1.0 * i};
    replay.add({std::span(states).first(1), i, 1.0 * i, std::span(states).last(1), i % 2 == 1});
  }
  return replay;
}

TEST(ReplayBuffer, KeepsTheLatestAndSamplesThemWhole) {
  const Replay replay = numbered(7, 5, false);
  ASSERT_EQ(replay.size(), 5);
  for (int i = 0; i < 5; ++i) EXPECT_EQ(replay[i].action, i + 2);
  Minibatch batch(1, 5000);
  Stream stream(1);
  replay.sample(batch, stream);
  EXPECT_EQ(batch.states.transpose(), batch.rewards);
  EXPECT_EQ(batch.next, -batch.states);
  for (Index j = 0; j < 5000; ++j) ASSERT_EQ(batch.continues(j), 1 - batch.actions(j) % 2);
  for (int i = 2; i < 7; ++i) EXPECT_NEAR((batch.actions.array() == i).count(), 1000, 170);
}

TEST(ReplayBuffer, SamplesInProportionToPriorityAndWeighsAgainstIt) {
  Replay replay = numbered(3, 7, true);
  Minibatch all(1, 3);
  all.slots << 0, 1, 2;
  replay.reprioritize(all, Vector<double>{{1, 32, 243}});  // To the power 0.6: 1, 8 and 27.
  Minibatch batch(1, 36'000);
  Stream stream(1);
  replay.sample(batch, stream);
  EXPECT_EQ(batch.actions.maxCoeff(), 2);
  for (int i = 0; i < 3; ++i)
    EXPECT_NEAR((batch.actions.array() == i).count(), 1000 * pow(i + 1, 3), 500);
  for (Index j = 0; j < 100; ++j)
    EXPECT_NEAR(batch.importance(j), pow(batch.actions(j) + 1, -1.2), 1e-6);
}

constexpr neural::Spaces kSpaces{.observations = 3, .actions = 4, .horizon = 1};

QFunction<double> q_function(const neural::AgentSettings& settings, int seed = 1) {
  return {settings, kSpaces, Stream(seed), Stream(seed + 1)};
}

Minibatch one_transition() {
  Minibatch batch(3, 1);
  batch.states << 0.5, -1, 2;
  batch.next << 1, 0.25, -0.5;
  batch.actions << 2;
  batch.rewards << 0.75;
  batch.continues << 1;
  return batch;
}

TEST(QFunction, EachMethodRegressesOnItsOwnTarget) {
  const Minibatch batch = one_transition();
  for (const Method method :
       {Method::kDqn, Method::kDoubleDqn, Method::kBootstrapped, Method::kPhe}) {
    const neural::AgentSettings settings{
        .method = method, .learning_rate = 0.05, .reward_scale = 2, .batch = 1, .reward_noise = 0};
    QFunction<double> q = q_function(settings);
    QFunction<double> target = q_function(settings);
    // The online network comes to prefer another action than the target network does.
    Minibatch lure = batch;
    lure.states = batch.next;
    lure.rewards << 5;
    target.values(batch.next, 0).minCoeff(lure.actions.data());
    for (int step = 0; step < 10; ++step) q.train(lure);

    neural::Pass<double> pass(q.layout(), 1);
    double expected = 0;
    for (int n = 0; n < settings.networks(); ++n) {
      for (int head = 0; head < settings.heads(); ++head) {
        const Vector<double> next = target.values(batch.next, head);
        const double value = method == Method::kDoubleDqn ? next(lure.actions(0)) : next.maxCoeff();
        expected +=
            abs(pass.outputs(q.parameters(n), batch.states)(4 * head + 2) - 1.5 - 0.99 * value);
      }
    }
    EXPECT_NEAR(q.train(batch)(0), expected / settings.networks() / settings.heads(), 1e-12)
        << name_of(method);
  }
}

TEST(QFunction, PheActsOnTheGreatestOfItsNetworks) {
  QFunction<double> q = q_function({.method = Method::kPhe});
  neural::Pass<double> pass(q.layout(), 1);
  const Matrix<double> state = one_transition().states;
  Matrix<double> each(4, 4);
  for (int n = 0; n < 4; ++n) each.col(n) = pass.outputs(q.parameters(n), state);
  EXPECT_EQ(q.values(state, 0), each.rowwise().maxCoeff());
}

TEST(QFunction, NoisyNetExploresWithNoiseAndIsJudgedWithout) {
  QFunction<double> q = q_function({.method = Method::kNoisyNet});
  const auto values = [&](std::optional<int> head) -> Vector<double> {
    return q.values(one_transition().states, head);
  };
  EXPECT_NE(values(0), values(0));
  EXPECT_EQ(values(std::nullopt), values(std::nullopt));
}

TEST(QFunction, AveragingGivesAllTheMeanOnlineAndTargetWeights) {
  const neural::AgentSettings settings{.method = Method::kDqn, .batch = 1};
  QFunction<double> a = q_function(settings, 1);
  QFunction<double> b = q_function(settings, 5);
  const Vector<double> mean = (a.parameters(0) + b.parameters(0)) / 2;
  QFunction<double>::average(std::array{&a, &b});
  EXPECT_EQ(a.parameters(0), mean);
  EXPECT_EQ(b.parameters(0), mean);
  EXPECT_EQ(a.train(one_transition()), b.train(one_transition()));
}

/// With Λ, or only its diagonal, made from the gradients themselves.
void expect_variances(const neural::Layout& layout, neural::Uncertainty<double>&& uncertainty,
                      bool diagonal) {
  Stream stream(1);
  const Vector<double> weights = layout.initial_weights(stream);
  neural::Pass<double> pass(layout, 1);
  const auto features = [&](const Matrix<double>& state, int action) {
    Vector<double> gradient(layout.size());
    pass.forward(weights, state);
    pass.gradient(weights, neural::Picks::Constant(1, 1, action), Matrix<double>::Ones(1, 1),
                  gradient);
    return gradient;
  };
  Matrix<double> gram = Matrix<double>::Identity(layout.size(), layout.size());
  for (int i = 0; i < 20; ++i) {
    const Matrix<double> state = uniform_matrix(3, 1, stream);
    uncertainty.record(weights, state, i % 3);
    gram += features(state, i % 3) * features(state, i % 3).transpose();
  }
  if (diagonal) gram = Matrix<double>(gram.diagonal().asDiagonal());
  const Matrix<double> state = uniform_matrix(3, 1, stream);
  for (int action = 0; action < 4; ++action) {
    const Vector<double> phi = features(state, action);
    EXPECT_NEAR(uncertainty.variances(weights, state)(action), phi.dot(inverse(gram) * phi), 1e-13);
  }
}

TEST(Uncertainty, IsTheNormOfTheGradientUnderTheInverseGramMatrix) {
  const neural::Layout linear(3, {}, 4);
  expect_variances(linear, neural::LinearUncertainty<double>(linear), false);
  const neural::Layout deep(3, {6, 5}, 4);
  expect_variances(deep, neural::GradientUncertainty<double>(deep), true);
}

TEST(Information, IsTheRiseOfTheLogDeterminantAtOneStep) {
  neural::Information information({.observations = 1, .actions = 2, .horizon = 2, .cells = 3}, 2);
  information.visit(0, 0, 1, 1);
  information.visit(0, 0, 1, 1);
  information.visit(0, 0, 2, 0);
  information.visit(0, 1, 1, 1);
  information.visit(1, 0, 1, 1);
  EXPECT_DOUBLE_EQ(information.largest_gain(), log(3.0 * 2));
  information.pool();
  information.visit(1, 0, 1, 1);
  EXPECT_DOUBLE_EQ(information.largest_gain(), log(5.0 / 4));
}

}  // namespace
}  // namespace lemmata::test
