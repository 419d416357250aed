#include "lemmata/stats/stability_certificate.hpp"

#include <gtest/gtest.h>

namespace lemmata::test {
namespace {

TEST(StabilityCertificate, TheSamplesNeededInvertTheRadius) {
  const StabilityCertificate<double> test{
      .squared_feature_bound = 1, .dimension = 51, .matrices = 9 * 200, .delta = 0.05};
  EXPECT_NEAR(2 * test.radius(2000), 0.756, 5e-4);
  EXPECT_EQ(std::ceil(test.samples_needed(1.95 / 51)), 668063);
  for (const double samples : {1.0, 2000.0, 1e30}) {
    EXPECT_NEAR(test.samples_needed(2 * test.radius(samples)) / samples, 1, 1e-14);
  }
}

}  // namespace
}  // namespace lemmata::test
