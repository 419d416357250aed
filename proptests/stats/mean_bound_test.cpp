#include "lemmata/stats/mean_bound.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include <gtest/gtest.h>

#include "lemmata/numeric/random.hpp"

namespace lemmata::test {
namespace {

using Draw = std::function<double(Stream&)>;

std::vector<double> sample_of(const Draw& draw, int count, int seed = 0) {
  Stream stream(seed);
  std::vector<double> samples(count);
  std::ranges::generate(samples, [&] { return draw(stream); });
  return samples;
}

double uniform(Stream& stream) { return stream.uniform(); }
double pareto(Stream& stream) { return std::pow(1 - stream.uniform(), -1 / 1.1); }

TEST(MeanBound, HoldsAtItsLevelForSkewedLawsAndSmallSamples) {
  const std::vector<std::pair<Draw, double>> laws{
      {uniform, 0.5},
      {pareto, 11},
      {[](Stream& stream) { return stream.uniform() < 0.01 ? 0.0 : 1.0; }, 0.99},
      {[](Stream& stream) { return stream.uniform() < 0.01 ? 100.0 : 0.0; }, 1}};
  for (const auto& [draw, mean] : laws) {
    for (const int count : {1, 10, 300}) {
      int misses = 0;
      for (int seed = 0; seed < 400; ++seed)
        misses += lower_mean_bound(sample_of(draw, count, seed), 0, 0.1) > mean ? 1 : 0;
      EXPECT_LE(misses, 40) << mean << ' ' << count;
    }
  }
}

TEST(MeanBound, IsAsNarrowAsBernsteinsAtEveryScale) {
  for (const double scale : {1e-200, 1.0, 1e200}) {
    const auto draw = [scale](Stream& stream) { return scale * stream.uniform(); };
    const double bound = lower_mean_bound(sample_of(draw, 100'000), 0, 1e-6) / scale;
    EXPECT_LT(bound, 0.5);
    EXPECT_GT(bound, 0.49);
  }
}

TEST(MeanBound, NeedsAFloorButNoFiniteVariance) {
  const std::vector<double> samples = sample_of(pareto, 100'000);
  EXPECT_GT(lower_mean_bound(samples, 1, 1e-6), 4);
  EXPECT_EQ(lower_mean_bound(samples, -HUGE_VAL, 1e-6), -HUGE_VAL);
  EXPECT_GT(lower_mean_bound(std::vector(1000, HUGE_VAL), 0, 1e-6), 1e290);
  EXPECT_EQ(lower_mean_bound(std::vector(1000, -HUGE_VAL), 3, 1e-6), 3);
}

TEST(MeanBound, HeavyTailsAgreementAndOverflowGiveNoCautiousInterval) {
  const auto huge = [](Stream& stream) { return 1e200 * stream.uniform(); };
  for (const std::vector<double>& samples :
       {sample_of(pareto, 10'000), std::vector(10'000, 0.1), sample_of(huge, 10'000)}) {
    EXPECT_NE(estimate_mean(samples, 1e-6).tails, Tails::kLight);
    EXPECT_EQ(estimate_mean(samples, 1e-6).cautious.high, HUGE_VAL);
  }
  const Estimate light = estimate_mean(sample_of(uniform, 10'000), 1e-6).cautious;
  EXPECT_LT(light.low, 0.5);
  EXPECT_GT(light.high, 0.5);
  EXPECT_LT(light.high - light.low, 0.05);
}

}  // namespace
}  // namespace lemmata::test
