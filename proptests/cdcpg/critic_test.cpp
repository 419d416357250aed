#include "lemmata/cdcpg/critic.hpp"

#include "lemmata/cdcpg/finite_chain.hpp"
#include "lemmata/numeric/real.hpp"
#include "support/matrices.hpp"
#include "support/property.hpp"
#include "support/vector_targets.hpp"

namespace lemmata::test {
namespace {

using namespace cdcpg;

struct Problem {
  CosineBasis<double> basis;
  Transitions<double> samples;

  Problem(Index waves, Index plain, Index dimension, Index count, double frequency, Stream stream) {
    const auto inputs = [&] {
      return FeatureInputs<double>{uniform_matrix(plain, count, stream),
                                   uniform_matrix(dimension, count, stream),
                                   uniform_matrix(count, 1, stream)};
    };
    basis = {frequency * uniform_matrix(waves, dimension, stream),
             uniform_matrix(waves, 1, stream)};
    samples = {inputs(), inputs(), uniform_matrix(count, 1, stream)};
  }

  [[nodiscard]] CosineBasis<Real> exact_basis() const {
    return {basis.frequencies.cast<Real>(), basis.phases.cast<Real>()};
  }

  [[nodiscard]] Transitions<Real> exact_samples() const {
    const auto exact = [](const FeatureInputs<double>& in) {
      return FeatureInputs<Real>{in.plain.cast<Real>(), in.points.cast<Real>(),
                                 in.amplitudes.cast<Real>()};
    };
    return {exact(samples.now), exact(samples.next), samples.rewards.cast<Real>()};
  }
};

TEST(CriticKernel, MatchesTheFormulaAsWritten) {
  for_all(25, [](Choices& choices) {
    const int waves = choices.integer(0, 40);
    const int plain = choices.integer(waves == 0 ? 1 : 0, choices.one_of({1, 30}));
    const int dimension = choices.integer(1, 4);
    const int count = choices.integer(1, choices.one_of({20, 20, 300}));
    // The largest is far beyond the range of the vector cosine.
    const double frequency = choices.one_of({1.0, 9000.0, 1e9});
    const Problem problem(waves, plain, dimension, count, frequency, choices.stream());
    const Matrix<Real> features = evaluate(problem.exact_basis(), problem.exact_samples().now);
    const TdSystem<Real> exact =
        td_system<Real>(problem.exact_basis(), problem.exact_samples(), 0.875);

    const double feature_error = kU * ((dimension + 2) * (dimension * frequency + 1) + 4);
    on_every_vector_target([&] {
      EXPECT_TRUE(near(evaluate(problem.basis, problem.samples.now), features, feature_error));
      const TdSystem<double> fast = td_system(problem.basis, problem.samples, 0.875);
      EXPECT_TRUE(near(fast.m, exact.m, 4 * feature_error + 2 * kU * count));
      EXPECT_TRUE(near(fast.b, exact.b, feature_error + kU * count));
    });
  });
}

TEST(CriticKernel, MatchesAPlainProductAcrossCacheBlocks) {
  const Problem problem(400, 1, 3, 600, 10, Stream(2));
  const Matrix<double> phi = evaluate(problem.basis, problem.samples.now);
  const Matrix<double> m =
      phi * (phi - 0.5 * evaluate(problem.basis, problem.samples.next)).transpose() / 600;
  on_every_vector_target(
      [&] { EXPECT_TRUE(near(td_system(problem.basis, problem.samples, 0.5).m, m, 2000 * kU)); });
}

TEST(Critic, AgreesBetweenTheTiers) {
  const Problem problem(20, 1, 3, 200, 10, Stream(3));
  const TdSystem<Real> system =
      td_system<Real>(problem.exact_basis(), problem.exact_samples(), 0.5);
  const Critic<Real> exact = solve_critic<Real>(system, 1e-4, 0);
  const Critic<double> fast =
      solve_critic(td_system(problem.basis, problem.samples, 0.5), 1e-4, 0.0);
  const double least = to_double(exact.sigma_min);
  EXPECT_NEAR(fast.sigma_min, least, kCriticSigmaTolerance * least);
  EXPECT_TRUE(near(fast.weights, exact.weights, 1000 * kU / least));
  EXPECT_TRUE(near(system.m * exact.weights + Real(1e-4) * exact.weights, system.b, 1e-70));
}

TEST(Critic, TakesZeroWeightsForASingularSystem) {
  const TdSystem<double> singular{Matrix<double>::Ones(2, 2), Vector<double>::Ones(2)};
  const Critic<double> critic = solve_critic(singular, 0.0, 1e-12);
  EXPECT_EQ(critic.sigma_min, 0);
  EXPECT_TRUE(critic.weights.isZero(0));
}

TEST(FiniteChain, OccupancyAndMatricesOfAnAbsorbingStep) {
  const Matrix<double> step{{0, 1}, {0, 1}};
  const Vector<double> law = occupancy<double>(step, Vector<double>::Unit(2, 0), 0.75);
  EXPECT_TRUE(near(law, Vector<double>{{0.25, 0.75}}, kU));
  const Population<double> p = population<double>(step, law, Matrix<double>::Identity(2, 2), 0.75);
  EXPECT_TRUE(near(p.c, Matrix<double>{{0, 0.25}, {0, 0.75}}, kU));
  EXPECT_TRUE(near(p.m, Matrix<double>{{0.25, -0.1875}, {0, 0.1875}}, kU));
}

}  // namespace
}  // namespace lemmata::test
