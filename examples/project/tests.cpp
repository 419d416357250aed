#include <lemmata/gtest.hpp>

TEST(Numerics, EveryClaimHolds) {
  for (const lemmata::Claim& claim : lemmata::catalogue()) {
    EXPECT_TRUE(lemmata::passes(claim, {.effort = lemmata::Effort::kQuick}));
  }
}
