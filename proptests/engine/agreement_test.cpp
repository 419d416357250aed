#include "lemmata/engine/agreement.hpp"

#include <gmock/gmock.h>

#include "lemmata/engine/run/runner.hpp"

namespace lemmata::test {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// Of a function of x, which has a uniform logarithm.
Outcome judge(double (*routine)(double), Interval (*formula)(const Interval&), double ulps,
              double low = 1, double high = 100) {
  const Check check = agreement({.generate = [=](Choices& choices) -> Case {
                                   return {{"x", choices.magnitude(low, high)}};
                                 },
                                 .routine = [=](auto& trial) { return routine(trial.scalar("x")); },
                                 .formula = [=](auto& trial) { return formula(trial.scalar("x")); },
                                 .ulps = ulps});
  const Precision precision(kDefaultBits);
  Outcome outcome = check.run({Effort::kQuick, Stream(1)});
  EXPECT_EQ(outcome.fault, "");
  return outcome;
}

double rounded_root(double x) { return std::sqrt(x); }
Interval root(const Interval& x) { return sqrt(x); }
Interval identity(const Interval& x) { return x; }

TEST(Agreement, ACorrectlyRoundedRoutineErrsByJustUnderHalfAnUlp) {
  const Outcome outcome = judge(rounded_root, root, 0.5);
  EXPECT_EQ(outcome.verdict, Verdict::kSupported);
  EXPECT_THAT(outcome.ulps.value(), testing::AllOf(testing::Gt(0.49), testing::Le(0.5)));
  EXPECT_EQ(judge(rounded_root, root, 0.48).verdict, Verdict::kRefuted);
}

TEST(Agreement, TheNextDoubleIsOneUlpAwayAtEveryScale) {
  const auto next = [](double x) { return std::nextafter(x, kInfinity); };
  for (const double low : {1e-320, 1.0, 1e300}) {
    EXPECT_EQ(judge(next, identity, 1, low, 64 * low).ulps, 1) << low;
    EXPECT_EQ(judge(next, identity, 0.999, low, 64 * low).verdict, Verdict::kRefuted) << low;
  }
}

TEST(Agreement, AFormulaThatCancelsAtTheWorkingPrecisionStillTellsRightFromWrong) {
  const auto formula = [](const Interval& x) { return log(1 + x); };
  const auto careful = [](double x) { return std::log1p(x); };
  const auto naive = [](double x) { return std::log(1 + x); };
  EXPECT_EQ(judge(careful, formula, 1, 1e-200, 1e-150).verdict, Verdict::kSupported);
  const Outcome outcome = judge(naive, formula, 1, 1e-200, 1e-150);
  EXPECT_EQ(outcome.verdict, Verdict::kRefuted);
  EXPECT_EQ(outcome.evidence, Evidence::kInterval);
  EXPECT_EQ(outcome.witness.at(0).name, "x");
}

TEST(Agreement, OverflowIsRightOnlyWhereTheValueIsTooLarge) {
  const auto formula = [](const Interval& x) { return exp(x); };
  const auto overflowing = [](double /*x*/) { return kInfinity; };
  const auto negative = [](double /*x*/) { return -kInfinity; };
  EXPECT_EQ(judge(overflowing, formula, 1, 710, 2000).verdict, Verdict::kSupported);
  EXPECT_EQ(judge(overflowing, formula, 1, 709, 720).verdict, Verdict::kRefuted);
  EXPECT_EQ(judge(negative, formula, 1, 710, 2000).verdict, Verdict::kRefuted);
}

TEST(Agreement, ANanRefutesUnlessTheFormulaIsUndefinedToo) {
  const auto shifted = [](double x) { return x < 2 ? std::sqrt(x - 2) : x; };
  EXPECT_EQ(judge(shifted, identity, 1).verdict, Verdict::kRefuted);
  const auto undefined = [](const Interval& x) { return x + 0 * sqrt(x - 2); };
  const Outcome outcome = judge(shifted, undefined, 1);
  EXPECT_EQ(outcome.verdict, Verdict::kInconclusive);
  EXPECT_EQ(outcome.ulps, std::nullopt);
}

TEST(Agreement, ASumIsAccurateOnlyAgainstTheSizeOfItsTerms) {
  Agreement sum{.generate = [](Choices& choices) -> Case {
                  return {{"x", choices.magnitude(1e-20, 1)}};
                },
                .routine = [](auto& trial) { return (trial.scalar("x") + 1) - 1; },
                .formula = [](auto& trial) { return trial.scalar("x"); }};
  const auto verdict = [&sum] {
    return run_claim({.checks = {agreement(sum)}}, {.effort = Effort::kQuick}).verdict;
  };
  EXPECT_EQ(verdict(), Verdict::kRefuted);
  sum.scale = [](auto& trial) { return trial.scalar("x") + 2; };
  EXPECT_EQ(verdict(), Verdict::kSupported);
}

TEST(Agreement, NeedsAPositiveAllowance) {
  for (const double ulps : {0.0, -1.0, kInfinity, std::nan("")}) {
    EXPECT_THAT(run_claim({.checks = {agreement({.ulps = ulps})}}, {}).fault,
                testing::HasSubstr("must be positive"));
  }
}

}  // namespace
}  // namespace lemmata::test
