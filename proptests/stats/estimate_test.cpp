#include "lemmata/stats/estimate.hpp"

#include <cmath>
#include <vector>

#include <gtest/gtest.h>

#include "lemmata/numeric/random.hpp"

namespace lemmata::test {
namespace {

TEST(MeanInterval, IsStudents) {
  // With two degrees of freedom the quantile has the closed form a·√(2/(1 − a²)), a = 0.95.
  const Estimate estimate = mean_interval(sample_mean(std::vector{1.0, 2.0, 3.0}), 0.05);
  EXPECT_DOUBLE_EQ(estimate.value, 2);
  EXPECT_NEAR(estimate.high - 2, 0.95 * std::sqrt(2 / (1 - 0.95 * 0.95)) / std::sqrt(3), 1e-12);
}

TEST(LogLogSlope, MissesAtItsErrorLevel) {
  constexpr int kExperiments = 20'000;
  const std::vector sizes{1.0, 4.0, 64.0};
  Stream stream(11);
  int misses = 0;
  for (int experiment = 0; experiment < kExperiments; ++experiment) {
    std::vector<SampleMean> means;
    for (const double size : sizes) {
      std::vector<double> runs(size < 10 ? 40 : 8);
      for (double& run : runs) run = std::sqrt(size) * (1 + 0.2 * stream.normal());
      means.push_back(sample_mean(runs));
    }
    const Estimate slope = log_log_slope(sizes, means, 0.05);
    misses += slope.low > 0.5 || slope.high < 0.5 ? 1 : 0;
  }
  EXPECT_NEAR(misses, 0.05 * kExperiments, 5 * std::sqrt(0.05 * kExperiments));
}

TEST(LogLogSlope, SaysNothingOfAMeanThatIsNotPositive) {
  const Estimate slope =
      log_log_slope(std::vector{1.0, 2.0}, std::vector<SampleMean>{{0, 0, 5}, {1, 0.1, 5}}, 0.05);
  EXPECT_EQ(slope.low, -HUGE_VAL);
  EXPECT_EQ(slope.high, HUGE_VAL);
}

}  // namespace
}  // namespace lemmata::test
