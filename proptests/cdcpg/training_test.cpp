#include "lemmata/cdcpg/training.hpp"

#include "lemmata/cdcpg/attention.hpp"
#include "lemmata/cdcpg/exact_lcq.hpp"
#include "lemmata/cdcpg/models.hpp"
#include "lemmata/cdcpg/policies.hpp"
#include "lemmata/numeric/parallel.hpp"
#include "lemmata/numeric/real.hpp"
#include "support/matrices.hpp"

namespace lemmata::test {
namespace {

using namespace cdcpg;

/// Whether the mean of independent values is within five standard errors of `expected`.
testing::AssertionResult has_mean(const Vector<double>& values, double expected) {
  const auto count = static_cast<double>(values.size());
  const double error = sqrt((values.array() - values.mean()).square().sum() / (count - 1) / count);
  if (abs(values.mean() - expected) <= 5 * error) return testing::AssertionSuccess();
  return testing::AssertionFailure() << values.mean() << " ± " << error << " is not " << expected;
}

/// LCQ on a tree, under a policy that is neither symmetric nor diagonal.
class TreeLcq : public testing::Test {
 protected:
  TreeLcq() {
    Stream stream(7);
    for (Vector<double>& own : theta) own += 0.15 * uniform_matrix(own.size(), 1, stream);
    gain = gain_matrix<double>(policy, theta);
  }

  [[nodiscard]] Samples<double> sample(Index count, std::uint64_t seed) const {
    return sample_occupancy(network, theta, count, NextActions::kDrawn, Stream(seed));
  }

  Lcq<double> lcq{.rho = 0.8, .coupling = 0.15, .neighbor_cost = 0.3, .gamma = 0.8};
  LcqSystem<double> system{Graph::tree(5), lcq};
  LcqModel<double> model{system.graph, lcq};
  GaussianPolicy<double> policy{model.shape(), 1, lcq.policy_std, {.initial = -0.2}};
  Network<double> network{model, policy};
  Parameters<double> theta = initial_parameters(network);
  Matrix<double> gain;
};

TEST_F(TreeLcq, SimulationAgreesWithTheExactFigures) {
  const Samples<double> samples = sample(200'000, 1);
  EXPECT_TRUE(has_mean(sampled_returns<double>(model, samples), *exact_return(system, gain)));

  const Matrix<double> centred = samples.rewards.rowwise() - samples.rewards.colwise().mean();
  const Matrix<double> covariance = reward_covariance(system, gain);
  for (int i = 0; i < 5; ++i) {
    EXPECT_TRUE(has_mean(centred.col(1).cwiseProduct(centred.col(i)), covariance(1, i)));
    const Vector<double> td_errors =
        samples.rewards.col(i) - exact_q(system, gain, i, samples.now.states, samples.now.actions) +
        lcq.gamma * exact_q(system, gain, i, samples.next.states, samples.next.actions);
    EXPECT_TRUE(has_mean(td_errors, 0));
    EXPECT_TRUE(has_mean(td_errors.cwiseProduct(samples.now.actions.col(i).cwiseAbs2()), 0));
  }
}

TEST_F(TreeLcq, CriticsThatSeeEverythingGiveTheExactGradientOnAverage) {
  const Matrix<double> exact = exact_gradient(system, gain);
  for (const Learner learner : {Learner::kQuadratic, Learner::kCentralized}) {
    for (const bool literal : {false, true}) {
      const auto critics =
          make_critics(learner, network, {.kappa = 3, .lambda = 0, .literal = literal}, Stream(1));
      Matrix<double> estimates(30, 2);
      for (Index run = 0; run < estimates.rows(); ++run) {
        critics->fit(sample(4000, 2 * run));
        const Matrix<double> estimate = gain_matrix<double>(
            policy, estimate_gradient(network, *critics, theta, sample(4000, 2 * run + 1)));
        estimates.row(run) << estimate(1, 1), estimate(1, 3);
      }
      EXPECT_TRUE(has_mean(estimates.col(0), exact(1, 1)));
      EXPECT_TRUE(has_mean(estimates.col(1), exact(1, 3)));
    }
  }
}

TEST_F(TreeLcq, SingularSystemsGiveZeroWeightsAndLongWeightsAreProjected) {
  const auto starved = make_critics(Learner::kQuadratic, network, {.lambda = 0}, Stream(1));
  for (const SolveRecord& solve : starved->fit(sample(2, 1))) EXPECT_TRUE(solve.singular);

  const auto short_weights =
      make_critics(Learner::kIndependent, network, {.weight_radius = 1e-9}, Stream(1));
  const Samples<double> samples = sample(500, 1);
  for (const SolveRecord& solve : short_weights->fit(samples)) EXPECT_TRUE(solve.projected);
  EXPECT_TRUE(near(short_weights->signals(samples, theta), samples.rewards, 1e-7));
}

TEST(Training, AnAgentReadsOnlyItsWindowAndReceivesTheSameInAnyNetwork) {
  for (const int agents : {12, 40}) {
    const LcqModel<double> model(Graph::path(agents), {});
    const GaussianPolicy<double> policy(model.shape(), 0, 0.3);
    const Network<double> network{model, policy};
    const Parameters<double> theta = initial_parameters(network);
    const auto first_gradient = [&](int first_spoiled) {
      Samples<double> samples =
          sample_occupancy(network, theta, 300, NextActions::kDrawn, Stream(1));
      for (Matrix<double>* values : {&samples.now.states, &samples.now.actions, &samples.rewards,
                                     &samples.next.states, &samples.next.actions}) {
        values->rightCols(agents - first_spoiled) *= 2;
      }
      const auto critics = make_critics(Learner::kRandomFeatures, network, {}, Stream(2));
      EXPECT_EQ(critics->shape().received, 3 * (50 + 2));
      critics->fit(samples);
      return estimate_gradient(network, *critics, theta, samples)[0](0);
    };
    // κ_c + κ + 1 = 3 hops.
    EXPECT_EQ(first_gradient(4), first_gradient(agents));
    EXPECT_NE(first_gradient(3), first_gradient(agents));
  }
}

template <class T>
Vector<T> short_run(Learner learner) {
  const BoundedModel<T> model(Graph::ring(3), {.noise_std = 0.5, .gamma = 0.5}, 2, 1, 4);
  const TruncatedPolicy<T> policy(model.shape(), 1, 0.5, 3, 1);
  const Network<T> network{model, policy};
  const auto critics =
      make_critics(learner, network, {.lambda = 0.01, .features = 6, .alpha = 0.1}, Stream(1));
  const Schedule schedule{.iterations = 2, .critic_samples = 140, .gradient_samples = 20};
  return train(network, *critics, schedule, Stream(2))[1];
}

TEST(Training, EveryLearnerAgreesBetweenTiersAndThreadCounts) {
  for (const Learner learner :
       {Learner::kQuadratic, Learner::kRandomFeatures, Learner::kCentralized, Learner::kConsensus,
        Learner::kAttention, Learner::kIndependent}) {
    SCOPED_TRACE(static_cast<int>(learner));
    const Vector<double> fast = short_run<double>(learner);
    EXPECT_GT(fast.norm(), 1e-5);
    EXPECT_TRUE(near(fast, short_run<Real>(learner), 1e-10));
    with_threads(1, [&] { EXPECT_EQ(short_run<double>(learner), fast); });
  }
}

/// Each room cools towards its neighbours, and is heated by its action.
class Rooms : public Model<double> {
 public:
  explicit Rooms(Graph graph)
      : Model({.graph = std::move(graph),
               .gamma = 0.9,
               .noise_std = 0.1,
               .drift_bound = 1,
               .reward_bound = 1}) {}

  void start(int /*agent*/, Noise& noise, Columns<double>& states) const override {
    states = noise.normals(states.rows(), 1).array().tanh();
  }
  void drift(int /*agent*/, const Window<double>& states, const Window<double>& actions,
             Columns<double>& drifts) const override {
    drifts = (states.stacked().rowwise().mean() + actions[0]).array().tanh();
  }
  [[nodiscard]] Vector<double> reward(int /*agent*/, const Window<double>& states,
                                      const Window<double>& /*actions*/) const override {
    return -states[0].array().square().tanh();
  }
};

TEST(Training, LearnsOnTheModelOfTheManual) {
  const Rooms model(Graph::grid(6));
  const GaussianPolicy<double> policy(model.shape(), 0, 0.3);
  const Network<double> network{model, policy};
  const auto critics = make_critics(Learner::kQuadratic, network, {}, Stream(1));
  std::vector<double> returns;
  train<double>(
      network, *critics, {.iterations = 30}, Stream(2),
      [&](const Evaluation& found, const auto&) { returns.push_back(found.sampled_return); });
  EXPECT_GT(returns.back(), returns.front() + 0.2);
}

TEST(Training, ReportsARunThatOverflows) {
  const LcqModel<double> model(Graph::path(2), {.rho = 1e10, .state_limit = 1e200});
  const GaussianPolicy<double> policy(model.shape(), 0, 0.3);
  const Network<double> network{model, policy};
  const auto critics = make_critics(Learner::kQuadratic, network, {}, Stream(1));
  EXPECT_THROW(train(network, *critics, {}, Stream(1)), std::runtime_error);
}

TEST(Training, RefusesAModelWithoutDiscount) {
  const LcqModel<double> model(Graph::path(2), {.gamma = 1});
  const GaussianPolicy<double> policy(model.shape(), 0, 0.3);
  const Network<double> network{model, policy};
  const auto critics = make_critics(Learner::kQuadratic, network, {}, Stream(1));
  EXPECT_THROW(train(network, *critics, {}, Stream(1)), std::invalid_argument);
}

TEST(TruncatedPolicy, StaysInBoundsAndItsScoreIsTheDerivativeOfItsLaw) {
  constexpr Index kCount = 200'000;
  const LcqModel<double> model(Graph::path(1), {});
  const TruncatedPolicy<double> policy(model.shape(), 0, 0.8, 3, 1);
  const Matrix<double> states = Matrix<double>::Constant(kCount, 1, 5);
  const Window<double> window(states, 1, policy.window(0));
  const Vector<double> theta = Vector<double>::Constant(1, 0.25);
  Matrix<double> actions(kCount, 1);
  Noise noise{Stream(1)};
  Columns<double> all = actions.block(0, 0, kCount, 1);
  policy.act(theta, window, noise, all);
  EXPECT_LE(actions.cwiseAbs().maxCoeff(), 1);

  const auto mean_action = [](double gain) {
    const Eigen::ArrayXd a = Eigen::ArrayXd::LinSpaced(20'000, -0.99995, 0.99995);
    const Eigen::ArrayXd density = (-(a - std::tanh(3 * gain)).square() / (2 * 0.64)).exp();
    return (a * density).sum() / density.sum();
  };
  EXPECT_TRUE(has_mean(actions, mean_action(0.25)));
  const auto mean_score = [&](const Vector<double>& weights) {
    return policy.weighted_score(theta, window, actions, weights)(0) / kCount;
  };
  // The score's standard deviation is under 1.5, so that of these means is under 0.0034.
  EXPECT_NEAR(mean_score(Vector<double>::Ones(kCount)), 0, 0.017);
  EXPECT_NEAR(mean_score(actions), (mean_action(0.2501) - mean_action(0.2499)) / 0.0002, 0.017);
}

TEST(AttentionNetwork, GradientMatchesDifferences) {
  Stream stream(1);
  for (const int agents : {1, 3}) {
    AttentionNetwork<Real> critic(agents, 2, stream);
    std::vector<Matrix<Real>> inputs(agents);
    for (Matrix<Real>& own : inputs) own = uniform_matrix(4, 2, stream).cast<Real>();
    const Matrix<Real> targets = uniform_matrix(4, agents, stream).cast<Real>();
    const auto loss = [&] { return (critic.values(inputs, inputs) - targets).squaredNorm() / 2; };
    const auto gradient = critic.gradient(inputs, targets);
    for (std::size_t k = 0; k < gradient.size(); ++k) {
      const Matrix<Real> move =
          1e-35 * uniform_matrix(gradient[k].rows(), gradient[k].cols(), stream).cast<Real>();
      const Real before = loss();
      critic.weights()[k] += move;
      EXPECT_LT(abs(loss() - before - gradient[k].cwiseProduct(move).sum()), 1e-65) << k;
    }
  }
}

}  // namespace
}  // namespace lemmata::test
