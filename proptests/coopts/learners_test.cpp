#include "lemmata/coopts/learners.hpp"

#include "lemmata/coopts/batched_learners.hpp"
#include "lemmata/coopts/lmc.hpp"
#include "lemmata/coopts/one_hot_features.hpp"
#include "lemmata/coopts/phe.hpp"
#include "lemmata/coopts/sampler_law.hpp"
#include "lemmata/coopts/ucb.hpp"
#include "lemmata/numeric/noise.hpp"
#include "support/matrices.hpp"
#include "support/property.hpp"
#include "support/vector_targets.hpp"

namespace lemmata::test {
namespace {

using namespace coopts;
using Dense = DenseFeatures<double>;

constexpr int kStates = 3;
const Vector<double> kNextValue{{0.5, 2, 1}};

template <class Features>
void add_random_transition(Dataset<Features>& data, const Features& features, Stream& stream) {
  data.add(
      features,
      {stream.below(static_cast<int>(features.pairs())), stream.uniform(), stream.below(kStates)},
      Sampling::kAsWritten);
}

/// Both banks learn from the same data for long enough that the eigenvectors are restarted. The
/// plain one updates its factors, and the batched one makes them afresh.
template <class Explorer>
void expect_same_draws(const Dense& features, const Explorer& explorer, const BatchedLaw& law,
                       double lambda, int count, int samples, Stream stream) {
  constexpr int kEpisodes = 70;
  Learners plain(features, explorer, lambda, Sampling::kClosedForm, count, samples);
  BatchedLearners<Eigen::Dynamic> batched(features, law, lambda, count, samples);
  Noise noise(stream.fork(0));
  const Dataset<Dense> server(features, kStates);
  std::vector<Dataset<Dense>> local(count, server);
  const double tolerance =
      64 * kU * kEpisodes * static_cast<double>(features.dimension() * features.dimension());
  for (int episode = 0; episode < kEpisodes; ++episode) {
    for (int i = 0; i < count; ++i) {
      plain.set_data(i, server, local[i]);
      batched.set_data(i, server, local[i]);
    }
    batched.prepare();
    for (int i = 0; i < count; ++i) {
      Noise copy = noise;
      const auto expected = Vector<double>::Map(
          plain.estimate(i, server, local[i], kNextValue, copy), features.pairs());
      const double* actual = batched.estimate(i, server, local[i], kNextValue, noise);
      ASSERT_TRUE(near(Vector<double>::Map(actual, features.pairs()), expected, tolerance));
      ASSERT_TRUE(near(batched.weights(i), plain.weights(i), tolerance));
      ASSERT_NEAR(batched.log_det(i), plain.log_det(i), tolerance);
      add_random_transition(local[i], features, stream);
    }
  }
}

TEST(BatchedLearners, DrawWhatThePlainOnesDraw) {
  for_all(12, [](Choices& choices) {
    const int d = choices.one_of({1, 2, 3, 4, 4, 7, 10});
    const int count = choices.integer(1, 11);
    const int samples = choices.integer(1, 9);
    const int steps = choices.integer(1, 4);
    Stream stream = choices.stream();
    // Entries of 0 and ±1 give repeated eigenvalues.
    Matrix<double> phi = uniform_matrix(d, choices.integer(1, 19), stream);
    if (choices.chance(0.5)) phi = phi.array().round();
    const Dense features(phi / sqrt(d));
    on_every_vector_target([&] {
      for (const double lambda : {1.0, 0.5}) {
        expect_same_draws(features, Phe<Dense>(1.5), 1.5, lambda, count, samples, stream);
      }
      expect_same_draws(features, Ucb<Dense>(2), Bonus{2}, 0.5, count, 1, stream);
      expect_same_draws(features, Lmc<Dense>(0.5, {}, sqrt(2.0)),
                        kernels::LangevinRun{0.5, sqrt(8.0), 0}, 1, count, samples, stream);
      // At this ridge the step overshoots, so that A has negative eigenvalues.
      expect_same_draws(features, Lmc<Dense>(0.5, {steps, 0.005}, 1),
                        kernels::LangevinRun{0.5, 0, 1.0 * steps, 0.005}, 99, count, samples,
                        stream);
    });
  });
}

template <class Features, class Explorer>
Gaussian<double> law_of(const Features& features, const Explorer& explorer, double lambda,
                        Sampling sampling, Stream stream) {
  Dataset<Features> server(features, kStates);
  Dataset<Features> local = server;
  for (int i = 0; i < 12; ++i) add_random_transition(i < 8 ? local : server, features, stream);
  server.merge(local);
  return sampler_law<double>([&](UnitNoise& noise) -> Vector<double> {
    Learners learner(features, explorer, lambda, sampling, 1, 1);
    learner.set_data(0, server, local);
    learner.estimate(0, server, local, kNextValue, noise);
    return Vector<double>::Map(learner.estimate(0, server, local, kNextValue, noise),
                               features.pairs());
  });
}

TEST(OneHotFeatures, GiveTheLawOfTheLiteralAlgorithmsOnUnitVectors) {
  using OneHot = OneHotFeatures<double>;
  for_all(20, [](Choices& choices) {
    const int pairs = choices.integer(1, 5);
    const double lambda = choices.one_of({1.0, 0.25, 3.0});
    const Stream stream = choices.stream();
    const auto expect_same_law = [&](const auto& tabular, const auto& dense) {
      const auto expected = law_of(Dense(Matrix<double>::Identity(pairs, pairs)), dense, lambda,
                                   Sampling::kAsWritten, stream);
      for (const Sampling sampling : {Sampling::kClosedForm, Sampling::kAsWritten}) {
        const auto actual = law_of(OneHot(pairs), tabular, lambda, sampling, stream);
        EXPECT_TRUE(near(actual.mean, expected.mean, 2000 * kU));
        EXPECT_TRUE(near(actual.covariance, expected.covariance, 2000 * kU));
      }
    };
    expect_same_law(Phe<OneHot>(2), Phe<Dense>(2));
    expect_same_law(Ucb<OneHot>(2), Ucb<Dense>(2));
    // The fixed step size overshoots, so that A has negative eigenvalues.
    for (const LangevinSchedule schedule :
         {LangevinSchedule{.steps = 6}, {.steps = 5, .step_size = 0.04}}) {
      expect_same_law(Lmc<OneHot>(0.5, schedule, 1), Lmc<Dense>(0.5, schedule, 1));
    }
  });
}

TEST(Ucb, AddsItsBonusTimesTheUncertainty) {
  const Dense features(Matrix<double>{{1, 0}, {0, 0.5}});
  const Dataset<Dense> none(features, kStates);
  Dataset<Dense> data = none;
  for (int i = 0; i < 3; ++i) data.add(features, {0, 1, 2}, Sampling::kClosedForm);
  Learners learner(features, Ucb<Dense>(4), 1.0, Sampling::kClosedForm, 1, 1);
  learner.set_data(0, none, data);
  UnitNoise noise;
  const double* q = learner.estimate(0, none, data, kNextValue, noise);
  EXPECT_DOUBLE_EQ(q[0], 3 * 2 / 4.0 + 4 / 2.0);
  EXPECT_DOUBLE_EQ(q[1], 4 * 0.5);
}

}  // namespace
}  // namespace lemmata::test
