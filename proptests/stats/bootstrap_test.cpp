#include "lemmata/stats/bootstrap.hpp"

#include <vector>

#include <gtest/gtest.h>

namespace lemmata::test {
namespace {

TEST(InterquartileMean, DropsAQuarterAtEachEnd) {
  EXPECT_EQ(interquartile_mean(std::vector<double>{900, 1, 2, 3, -50, 4, 5, 9, 70, 0}), 4);
  EXPECT_EQ(interquartile_mean(std::vector<double>{1, 2, 6}), 3);
}

TEST(Bootstrap, CoversTheCentreOfTenNormalRunsNineTimesInTen) {
  Stream stream(1);
  int covered = 0;
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<double> runs(10);
    stream.fill_normal(runs);
    const Bootstrap found = bootstrap_iqm(runs, stream.fork(trial));
    covered += found.estimate.low < 0 && 0 < found.estimate.high ? 1 : 0;
    EXPECT_LT(found.at_level(1e-5).low, 0);
  }
  EXPECT_GT(covered, 170);
  EXPECT_LT(covered, 199);
}

TEST(Bootstrap, ResamplesPairsTogether) {
  const std::vector<double> a{6, 0, 60, 600};
  const std::vector<double> b{5, -1, 59, 599};
  const Estimate difference = bootstrap_iqm_difference(a, b, Stream(1)).estimate;
  EXPECT_EQ(difference.low, 1);
  EXPECT_EQ(difference.high, 1);
}

}  // namespace
}  // namespace lemmata::test
