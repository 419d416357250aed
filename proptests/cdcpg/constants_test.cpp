#include "lemmata/cdcpg/constants.hpp"

#include <gtest/gtest.h>

namespace lemmata::cdcpg {
namespace {

TEST(FeatureBound, CountsFeaturesBeyondTheRangeOfDouble) {
  const auto log10_features = [](double alpha) {
    return FeatureBound<double>{{0.1, alpha, 4.6, 3, 1}, 1, 0.05, 9}.log_features() / log(10);
  };
  EXPECT_NEAR(pow(10, log10_features(0.0218)), 8.26e14, 0.01e14);
  EXPECT_NEAR(pow(10, log10_features(0.5) - 927), 6, 0.5);
}

TEST(GraphTail, SumsTheLevelsOfARegularTree) {
  double sum = 0;
  for (int r = 3; r < 200; ++r) sum += 3 * pow(2, r - 1) * pow(0.25, r);
  EXPECT_NEAR(graph_tail(3, 0.25, 2), sum, 1e-15);
}

// With r̄ = √2 and γ = ½ the paper's formulas can be followed by hand: L = 2, U₁ = 3, c̃ρ² = ¼.
TEST(Constants, MatchAWorkedExample) {
  const Constants<double> k{
      .gamma = 0.5, .reward_bound = sqrt(2), .c = 2, .aggregation_size = 3, .mu = 0.5};
  EXPECT_NEAR(k.u_1(), 3, 1e-14);
  EXPECT_NEAR(k.e_trunc(), 1.25, 1e-14);
  EXPECT_NEAR(k.c_prime(), 12, 1e-13);
  EXPECT_NEAR(k.c_bin(), 384, 1e-12);
  EXPECT_NEAR(k.w_star(), 2 * (65 * 3 + 16), 1e-12);
  EXPECT_NEAR(k.critic_floor(), 13 * 1.25 + 384, 1e-12);
  EXPECT_NEAR(k.aggregation_error(), 2.0 / 3, 1e-14);
  EXPECT_NEAR(k.floor_trunc(), square(6 * 13 * 1.25), 1e-10);
}

TEST(AdaptiveRadius, GrowsByAHopEachTimeTheTargetFallsByTheSquaredDecay) {
  const Constants<double> k{.gamma = 0.9, .c = 1, .rho = 0.25, .policy_radius = 1};
  EXPECT_EQ(adaptive_radius(k, 2.0, 1e-3 / 4), adaptive_radius(k, 2.0, 1e-3) + 1);
  EXPECT_EQ(adaptive_radius(k, 2.0, 1e30), 2);
}

}  // namespace
}  // namespace lemmata::cdcpg
