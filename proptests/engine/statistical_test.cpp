#include <cmath>

#include <gtest/gtest.h>

#include "lemmata/engine/mean.hpp"
#include "lemmata/engine/rate.hpp"

namespace lemmata::test {
namespace {

Outcome run(const Check& check) { return check.run({Effort::kStandard, Stream(1)}); }

Check root_rate(int runs, int variants, const std::function<double(int size, int variant)>& truth) {
  const Rate::Design design{levels({4, 16, 64, 256}, runs), 0.05};
  return rate({.size_label = "n",
               .measure =
                   [truth](int size, int variant, Stream& stream) {
                     return truth(size, variant) * (1 + 0.1 * stream.normal());
                   },
               .variants = variants,
               .exponent = 0.5,
               .design = {design, design, design}});
}

TEST(Rate, JudgesTheIntervalAgainstTheBand) {
  const auto power = [](double exponent) {
    return [=](int size, int) { return std::pow(size, exponent); };
  };
  EXPECT_EQ(run(root_rate(100, 1, power(0.5))).verdict, Verdict::kSupported);
  EXPECT_EQ(run(root_rate(100, 1, power(0.6))).verdict, Verdict::kRefuted);
  EXPECT_EQ(run(root_rate(100, 1, power(0.55))).verdict, Verdict::kInconclusive);
  EXPECT_EQ(run(root_rate(2, 1, power(0.5))).verdict, Verdict::kInconclusive);
}

TEST(Rate, JudgesOneDeterministicRunAsACurve) {
  const auto verdict = [](const std::vector<int>& sizes, double exponent) {
    const Rate::Design design{levels(sizes, 1), 0.05};
    const auto error = [](int n, int variant, Stream&) { return (1 + variant + 1.0 / n) / n / n; };
    return run(rate({.measure = error,
                     .variants = 2,
                     .exponent = exponent,
                     .design = {design, design, design}}))
        .verdict;
  };
  EXPECT_EQ(verdict({8, 16, 32, 64, 128}, -2), Verdict::kSupported);
  EXPECT_EQ(verdict({8, 16, 32, 64, 128}, -1), Verdict::kRefuted);
  EXPECT_EQ(verdict({8, 16, 32}, -2), Verdict::kInconclusive);
}

TEST(Rate, TakesTheWorstVariantAndStopsRunningTheOthers) {
  // No variant grows like a root, but their envelope does.
  const auto regret = [](int size, int variant) {
    const double gap = std::ldexp(1.0, -variant);
    return std::min(size * gap, 1 / gap);
  };
  const Outcome outcome = run(root_rate(100, 6, regret));
  EXPECT_EQ(outcome.verdict, Verdict::kSupported);
  EXPECT_LT(outcome.cases.fast, 4 * 200);
}

TEST(Mean, NeedsEveryPointInsideItsBand) {
  const auto with_bias_at_two = [](double bias) {
    return mean(
        {.points = {1, 2, 3},
         .measure = [bias](double x,
                           Stream& stream) { return x + (x == 2 ? bias : 0) + stream.normal(); },
         .predicted = [](double x) { return Band::around(x, 0.1); },
         .runs = budget(20'000)});
  };
  EXPECT_EQ(run(with_bias_at_two(0)).verdict, Verdict::kSupported);
  EXPECT_EQ(run(with_bias_at_two(0.1)).verdict, Verdict::kInconclusive);
  EXPECT_EQ(run(with_bias_at_two(0.2)).verdict, Verdict::kRefuted);
}

TEST(Mean, DoesNotRefuteFromRunsThatAllAgree) {
  // The mean is 1, all of it from an outcome that is never drawn.
  const auto lottery = [](double, Stream& stream) { return stream.uniform() < 1e-9 ? 1e9 : 0; };
  const auto one = [](double) { return Band::around(1, 0.1); };
  const Mean definition{.points = {0}, .measure = lottery, .predicted = one, .runs = budget(1000)};
  EXPECT_EQ(run(mean(definition)).verdict, Verdict::kInconclusive);
}

TEST(Mean, GivesNoVerdictWhereAFewRunsCarryTheVariance) {
  // Pareto's law of index 1.05 has the mean 21, and nearly every sample puts it under 12.
  const auto pareto = [](double, Stream& stream) {
    return std::pow(1 - stream.uniform(), -1 / 1.05);
  };
  for (const Band band : {Band{20, 22}, Band{-20, 20}}) {
    const Outcome outcome = run(mean({.points = {0},
                                      .measure = pareto,
                                      .predicted = [band](double) { return band; },
                                      .runs = budget(20'000)}));
    EXPECT_EQ(outcome.verdict, Verdict::kInconclusive);
    EXPECT_NE(outcome.reason.find("a few runs carry"), std::string::npos) << outcome.reason;
  }
}

TEST(Probability, RefusesAMeasurementThatIsNoEvent) {
  const Mean definition{.points = {0},
                        .measure = [](double, Stream& stream) { return stream.uniform(); },
                        .predicted = [](double) { return Band::around(0, 0.1); },
                        .runs = budget(1000)};
  EXPECT_THROW(run(probability(definition)), std::invalid_argument);
}

TEST(Probability, SupportsOnlyABoundThatTheRunsCouldTest) {
  const auto at_most = [](double bound, double truth) {
    return probability(
        {.points = {0},
         .measure = [truth](double, Stream& stream) { return stream.uniform() < truth; },
         .predicted =
             [bound](double) {
               return Band{0, bound};
             },
         .runs = budget(1000)});
  };
  // With no hit in n runs the interval ends at 1 − (level/2)^(1/n), here 0.01282.
  EXPECT_EQ(run(at_most(0.0129, 0)).verdict, Verdict::kSupported);
  EXPECT_EQ(run(at_most(0.0128, 0)).verdict, Verdict::kInconclusive);
  EXPECT_EQ(run(at_most(0.1, 0.25)).verdict, Verdict::kRefuted);
}

}  // namespace
}  // namespace lemmata::test
