#include "lemmata/engine/tail_bounds.hpp"

#include <gtest/gtest.h>

namespace lemmata::test {
namespace {

/// The first bound is loose. The second is broken in a fifth of the runs.
Outcome run(double allowed_failure, double fast_error = 0) {
  const auto ratios = [fast_error](Tier tier, Stream& stream) {
    return std::vector{stream.uniform(0, 0.01),
                       stream.uniform(0, 1.25) + (tier == Tier::kFast ? fast_error : 0)};
  };
  return tail_bounds({.bounds = {{"loose", 0.1}, {"tight", allowed_failure}},
                      .ratios = ratios,
                      .roundings = 4,
                      .runs = budget(2000),
                      .reference_runs = budget(10)})
      .run({Effort::kStandard, Stream(1)});
}

TEST(TailBounds, JudgesEachBoundAndReportsHowLooseItIs) {
  const Outcome outcome = run(0.3);
  EXPECT_EQ(outcome.verdict, Verdict::kSupported);
  EXPECT_EQ(outcome.fault, "");
  EXPECT_EQ(outcome.figures.back().name, "tightness_loose");
  EXPECT_NEAR(std::get<double>(outcome.figures.back().value), 0.01, 1e-4);
  EXPECT_EQ(run(0.2).verdict, Verdict::kInconclusive);
  EXPECT_EQ(run(0.1).verdict, Verdict::kRefuted);
}

TEST(TailBounds, AGapBetweenTheTiersIsAFault) { EXPECT_NE(run(0.3, 1e-12).fault, ""); }

}  // namespace
}  // namespace lemmata::test
