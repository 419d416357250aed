// How often each verdict comes on simulated data whose exponent is known. docs/rates.md quotes what
// this prints.

#include <cmath>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "lemmata/data/rate.hpp"
#include "lemmata/numeric/random.hpp"
#include "lemmata/reports/comparison.hpp"

namespace lemmata::test {
namespace {

using Points = std::vector<data::Measurement>;
using Simulation = std::function<Points(Stream& stream)>;

constexpr int kTrials = 100;

/// 20 points from x = first on.
Simulation three_decades(const std::function<double(double)>& law, double noise,
                         double first = 10) {
  return [=](Stream& stream) {
    Points points;
    for (int i = 0; i < 20; ++i) {
      const double x = first * std::pow(10, 3.0 * i / 19);
      points.push_back({x, law(x) * std::exp(noise * stream.normal()), i});
    }
    return points;
  };
}

Simulation noisy_power(double exponent, double factor = 1, double first = 10) {
  return three_decades([=](double x) { return factor * std::pow(x, exponent); }, 0.1, first);
}

Points root_sum(Stream& stream) {
  Points points;
  double sum = 0;
  for (int t = 1; t <= 3000; ++t) {
    sum -= std::log(1 - stream.uniform()) / std::sqrt(t);
    points.push_back({static_cast<double>(t), sum, t});
  }
  return points;
}

/// The regret on two Bernoulli arms, of ε-greedy, or else of UCB.
Simulation bandit(double better, double worse, std::optional<double> epsilon, int steps) {
  return [=](Stream& stream) {
    std::array<double, 2> pulls{};
    std::array<double, 2> wins{};
    Points points;
    for (int t = 1; t <= steps; ++t) {
      const auto index = [&](int arm) {
        return wins[arm] / pulls[arm] + (epsilon ? 0 : std::sqrt(2 * std::log(t) / pulls[arm]));
      };
      int arm = t - 1;
      if (t > 2) {
        arm = stream.uniform() < epsilon.value_or(0) ? stream.below(2)
                                                     : static_cast<int>(index(1) > index(0));
      }
      ++pulls[arm];
      wins[arm] += stream.uniform() < (arm == 0 ? better : worse) ? 1 : 0;
      points.push_back({static_cast<double>(t), (better - worse) * pulls[1], t});
    }
    return points;
  };
}

/// The squared error of SGD on a quadratic, with steps 1/t, in eight dimensions.
Points sgd(Stream& stream) {
  std::vector<double> position(8, 2);
  Points points;
  for (int t = 1; t <= 1000; ++t) {
    double squares = 0;
    for (double& x : position) {
      x -= 2 * (x + stream.normal()) / (t + 2);
      squares += x * x;
    }
    points.push_back({static_cast<double>(t), squares, t});
  }
  return points;
}

/// The error of Heun's method for y′ = −wy on [0, 1], printed to three digits.
Points heun_table(Stream& stream) {
  const double w = stream.uniform(0.5, 3);
  Points points;
  for (int n = 8; n <= 256; n *= 2) {
    const double error = std::pow(1 - w / n + w * w / (2 * n * n), n) - std::exp(-w);
    points.push_back({1.0 / n, std::stod(fmt::format("{:.3g}", error)), n});
  }
  return points;
}

ClaimResult judged(const Simulation& simulate, int runs, const data::RateOptions& claim,
                   Stream& stream) {
  data::MeasuredGroup group;
  for (int run = 0; run < runs; ++run) group.runs.push_back({.points = simulate(stream)});
  return run_claim(data::rate_claim(std::move(group), claim), {});
}

/// Out of kTrials.
struct Counts {
  int supported = 0;
  int refuted = 0;
};

Counts verdicts(std::string_view name, const Simulation& simulate, int runs,
                const data::RateOptions& claim) {
  Stream stream = Stream(1).fork(name).fork(runs);
  Counts counts;
  for (int trial = 0; trial < kTrials; ++trial) {
    const Verdict verdict = judged(simulate, runs, claim, stream).verdict;
    counts.supported += verdict == Verdict::kSupported ? 1 : 0;
    counts.refuted += verdict == Verdict::kRefuted ? 1 : 0;
  }
  fmt::print("{}, {} runs: {} supported, {} refuted\n", name, runs, counts.supported,
             counts.refuted);
  return counts;
}

/// The verdict must be wrong once at most, and right at least `least` times.
void expect_true(const Counts& counts, int least = 0) {
  EXPECT_LE(counts.refuted, 1);
  EXPECT_GE(counts.supported, least);
}

void expect_false(const Counts& counts, int least = 0) {
  EXPECT_LE(counts.supported, 1);
  EXPECT_GE(counts.refuted, least);
}

TEST(RateCalibration, TwentyNoisyPoints) {
  expect_true(verdicts("true", noisy_power(-0.5), 1, {.equals = -0.5}));
  expect_true(verdicts("true", noisy_power(-0.5), 5, {.equals = -0.5}), 80);
  expect_false(verdicts("0.2 off", noisy_power(-0.5), 5, {.equals = -0.3}), 80);
}

TEST(RateCalibration, CopiesOfARunAreOneRun) {
  const Simulation same = [](Stream& /*stream*/) {
    Stream own(3);
    return noisy_power(-0.5)(own);
  };
  Stream stream(1);
  const auto slope_low = [&](int runs) {
    return std::get<double>(judged(same, runs, {.equals = -0.5}, stream).figures.at(1).value);
  };
  EXPECT_NEAR(slope_low(10), slope_low(1), 1e-3);
}

TEST(RateCalibration, Sums) {
  expect_true(verdicts("true", root_sum, 1, {.equals = 0.5}));
  expect_true(verdicts("true", root_sum, 5, {.equals = 0.5}), 60);
  expect_false(verdicts("0.2 off", root_sum, 5, {.equals = 0.3}), 45);
}

TEST(RateCalibration, ConvergenceTables) {
  expect_true(verdicts("true", heun_table, 1, {.equals = 2}), 75);
  expect_false(verdicts("0.2 off", heun_table, 1, {.equals = 1.8}), 70);
}

TEST(RateCalibration, StochasticGradientDescent) {
  expect_true(verdicts("true", sgd, 5, {.equals = -1}));
  expect_false(verdicts("0.5 off", sgd, 5, {.equals = -1.5}), 45);
}

TEST(RateCalibration, RunsThatAreEachLinear) {
  expect_false(verdicts("at most 0.5", bandit(0.9, 0.5, 0.1, 5000), 5, {.at_most = 0.5}), 80);
  expect_true(verdicts("linear", bandit(0.9, 0.5, 0.1, 5000), 5, {.equals = 1}));
}

TEST(RateCalibration, AMinorityOfStuckRunsMakesTheMeanLinear) {
  expect_false(verdicts("at most 0.5", bandit(0.6, 0.4, 0, 1000), 30, {.at_most = 0.5}), 80);
}

TEST(RateCalibration, TheBurnInOfALogarithmicRegretRefutesNothing) {
  const Simulation ucb = bandit(0.7, 0.5, std::nullopt, 5000);
  expect_true(verdicts("at most 0.5", ucb, 5, {.at_most = 0.5}));
  expect_true(verdicts("logarithmic", ucb, 5, {.equals = 0, .log_power = 1}));
}

TEST(RateCalibration, NoiseInAFewPointsDoesNotPassForASmoothCurve) {
  for (const int count : {4, 5, 7}) {
    const Simulation doublings = [count](Stream& stream) {
      Points points;
      for (int i = 0; i < count; ++i) {
        const double x = std::ldexp(8, i);
        points.push_back({x, x * x * std::exp(0.03 * stream.normal()), i});
      }
      return points;
    };
    expect_true(verdicts(fmt::format("{} points", count), doublings, 1, {.equals = 2}));
  }
}

TEST(RateCalibration, ASlopeOnItsWayElsewhereIsNotSupported) {
  // Flat for two decades, with a slope that has reached a third by the end.
  const Simulation late_rise = three_decades([](double x) { return 200 + 0.01 * x; }, 0.02);
  for (const int runs : {1, 3}) expect_false(verdicts("flat", late_rise, runs, {.equals = 0.05}));
}

TEST(RateCalibration, RunsThatDifferWidenTheInterval) {
  // The mean of x^(0.5 + 0.2·N) has slope 0.5 at x = 1, where the data end.
  const Simulation varied = [](Stream& stream) {
    const double own = 0.5 + 0.2 * stream.normal();
    return three_decades([own](double x) { return std::pow(x, own); }, 0.01, 1e-3)(stream);
  };
  for (const int runs : {3, 10})
    expect_true(verdicts("true", varied, runs, {.equals = 0.5, .toward_zero = false}));
}

/// The exponent is not refuted, and neither bound that is 0.2 off is supported.
void expect_no_wrong_verdict(std::string_view name, const Simulation& simulate, int runs,
                             double exponent) {
  Stream stream = Stream(1).fork(name);
  int wrong = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const auto verdict = [&](const data::RateOptions& claim) {
      Stream same = stream.fork(trial);
      return judged(simulate, runs, claim, same).verdict;
    };
    wrong += static_cast<int>(verdict({.equals = exponent}) == Verdict::kRefuted ||
                              verdict({.at_most = exponent - 0.2}) == Verdict::kSupported ||
                              verdict({.at_least = exponent + 0.2}) == Verdict::kSupported);
  }
  fmt::print("{}, {} runs: {} wrong\n", name, runs, wrong);
  EXPECT_LE(wrong, 1) << name;
}

TEST(RateCalibration, StairsAreNoBend) {
  for (const int base : {2, 4}) {
    int trial = 0;
    const Simulation stairs = [&](Stream& stream) {
      Points points;
      const int steps = 1000 + trial++ / 9 * 30;  // The same for the 3 runs of a trial's 3 claims.
      for (int n = 1, stair = 1; n <= steps; ++n) {
        if (n == stair * base) stair = n;
        points.push_back({static_cast<double>(n), std::exp(0.1 * stream.normal()) / stair, n});
      }
      return points;
    };
    expect_no_wrong_verdict(fmt::format("stairs of {}", base), stairs, 3, -1);
  }
}

TEST(RateCalibration, PointsFromOneSampleShareTheirError) {
  const Simulation pareto_tail = [](Stream& stream) {
    constexpr int kDraws = 2000;
    Points points;
    double log_x = 0;
    for (int left = kDraws; left > 0; --left) {
      log_x -= std::log(1 - stream.uniform()) / (1.5 * left);  // Rényi's order statistics.
      points.push_back({std::exp(log_x), static_cast<double>(left) / kDraws, kDraws - left});
    }
    return points;
  };
  expect_no_wrong_verdict("Pareto tail", pareto_tail, 1, -1.5);
}

TEST(RateCalibration, APlateauBetweenJumpsIsNotExact) {
  const Simulation best_so_far = [](Stream& stream) {
    Points points;
    double best = 1;
    for (int n = 1; n <= 3000; ++n) {
      best = std::min(best, std::sqrt(stream.uniform()));
      points.push_back({static_cast<double>(n), best, n});
    }
    return points;
  };
  expect_no_wrong_verdict("random search", best_so_far, 1, -0.5);
}

/// Mostly 1/x, but 1 with probability x^(−1/3), as the regret of a step that may explore.
Points spiky(Stream& stream) {
  Points points;
  for (int t = 1; t <= 2000; ++t) {
    const double size = stream.uniform() < 1 / std::cbrt(t) ? 1 : 1.0 / t;
    points.push_back({static_cast<double>(t), -size * std::log(1 - stream.uniform()), t});
  }
  return points;
}

TEST(RateCalibration, SpikesCountInTheMean) {
  expect_no_wrong_verdict("spikes", spiky, 3, -1.0 / 3);
  expect_false(verdicts("the slope between spikes", spiky, 10, {.equals = -1}), 80);
}

/// The state after each step, logged at 30 steps from 10 to 10,000.
Points logged(const std::function<double()>& step) {
  Points points;
  for (int n = 1; n <= 10'000; ++n) {
    const double y = step();
    if (n == std::lround(10 * std::pow(1000, static_cast<double>(points.size()) / 29)))
      points.push_back({static_cast<double>(n), y, n});
  }
  return points;
}

TEST(RateCalibration, AStallIsNoSlope) {
  const Simulation visits_to_zero = [](Stream& stream) {
    return logged([&stream, position = 0, visits = 1.0]() mutable {
      position += stream.uniform() < 0.5 ? 1 : -1;
      return visits += position == 0 ? 1 : 0;
    });
  };
  expect_no_wrong_verdict("visits to zero", visits_to_zero, 1, 0.5);
  const Simulation nearest = [](Stream& stream) {
    return logged([&stream, best = 1.0]() mutable {
      return best = std::min(best, std::sqrt(stream.uniform()));
    });
  };
  expect_no_wrong_verdict("nearest neighbour", nearest, 2, -0.5);
}

/// In how many of kTrials fresh pairs the second regresses from the first.
int regressions(const Simulation& before, const Simulation& after, int runs,
                const data::RateOptions& claim) {
  Stream stream = Stream(2).fork(runs);
  int count = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const Results baseline = as_baseline({.claims = {judged(before, runs, claim, stream)}});
    const Results now{.claims = {judged(after, runs, claim, stream)}};
    count += compare(baseline, now).regressions.empty() ? 0 : 1;
  }
  fmt::print("{} runs: {} regressions\n", runs, count);
  return count;
}

TEST(RateCalibration, NoiseIsNoRegression) {
  EXPECT_LE(regressions(noisy_power(-0.5), noisy_power(-0.5), 1, {.equals = -0.5}), 1);
  const Simulation ucb = bandit(0.9, 0.5, std::nullopt, 2000);
  EXPECT_LE(regressions(ucb, ucb, 5, {.at_most = 0.5}), 1);
}

TEST(RateCalibration, TwoRunsThatAgreeByChanceDoNotNarrowTheGate) {
  const Simulation instance = [](Stream& stream) {
    const double constant = std::exp(stream.normal());
    return three_decades([=](double x) { return constant / x; }, 0.02)(stream);
  };
  EXPECT_LE(regressions(instance, instance, 2, {.equals = -1}), 1);
}

TEST(RateCalibration, TwoShortNoisyRunsShowAnotherPower) {
  const auto timings = [](double exponent) -> Simulation {
    return [exponent](Stream& stream) {
      Points points;
      for (int n = 1; n <= 16; n *= 2)
        points.push_back({100.0 * n, std::pow(n, exponent) * std::exp(0.2 * stream.normal()), n});
      return points;
    };
  };
  const data::RateOptions claim{.at_most = 4, .expect = Expect::kOpen};
  EXPECT_LE(regressions(timings(2), timings(2), 2, claim), 1);
  EXPECT_GE(regressions(timings(2), timings(3), 2, claim), 85);
}

TEST(RateCalibration, SpikesAreNoiseUntilTheyAreNew) {
  const data::RateOptions claim{.at_most = 0, .expect = Expect::kOpen};
  const Simulation smooth = three_decades([](double x) { return 1 / x; }, 0.1, 2);
  EXPECT_LE(regressions(spiky, spiky, 3, claim), 1);
  EXPECT_EQ(regressions(smooth, spiky, 3, claim), kTrials);
}

/// x^(−1/2) times `change`, with 5% noise, at every tenth step up to `last`.
Simulation training_log(const std::function<double(double)>& change, int last = 5000) {
  return [=](Stream& stream) {
    Points points;
    for (int step = 10; step <= last; step += 10) {
      const auto x = static_cast<double>(step);
      points.push_back({x, change(x) / std::sqrt(x) * std::exp(0.05 * stream.normal()), step});
    }
    return points;
  };
}

TEST(RateCalibration, ALateTurnThatAllRunsShareIsARegression) {
  const data::RateOptions claim{.at_most = -0.4, .expect = Expect::kOpen};
  const Simulation steady = training_log([](double /*x*/) { return 1.0; });
  const Simulation stalls =
      training_log([](double x) { return std::sqrt(std::max(1.0, x / 1500)); });
  EXPECT_LE(regressions(steady, steady, 3, claim), 1);
  EXPECT_GE(regressions(steady, stalls, 3, claim), 95);
}

TEST(RateCalibration, ALateTurnShowsOnAnotherRangeAndAgainstAnOlderBaseline) {
  const data::RateOptions claim{.at_most = -0.4, .expect = Expect::kOpen};
  const auto steady = [](double /*x*/) { return 1.0; };
  const auto jumps = [](double x) { return x > 4500 ? 10.0 : 1.0; };
  const auto diverges = [](double x) { return std::exp(std::max(0.0, x - 4000) / 300); };
  Stream stream(3);
  for (const int last : {5000, 10'000}) {
    Results baseline =
        as_baseline({.claims = {judged(training_log(steady, last), 5, claim, stream)}});
    const auto regresses = [&](const std::function<double(double)>& change) {
      const Results now{.claims = {judged(training_log(change), 5, claim, stream)}};
      return !compare(baseline, now).regressions.empty();
    };
    for (const std::size_t stored : {1, 0}) {
      EXPECT_FALSE(regresses(steady));
      EXPECT_TRUE(regresses(jumps));
      EXPECT_TRUE(regresses(diverges));
      EXPECT_EQ(
          std::erase_if(baseline.claims[0].figures,
                        [](const Figure& figure) { return figure.name == "curve_rise_doubt"; }),
          stored);
    }
  }
}

TEST(RateCalibration, ASpikeAtTheEndOfOneRunIsNoLateTurn) {
  const data::RateOptions claim{.at_most = 3, .expect = Expect::kOpen};
  const auto law = [](double x) { return 1 / x; };
  int run = 0;
  const Simulation first_spikes = [&](Stream& stream) {
    Points points = three_decades(law, 0.1)(stream);
    if (run++ == 0) points.back().y *= 300;
    return points;
  };
  Stream stream(4);
  const Results baseline =
      as_baseline({.claims = {judged(three_decades(law, 0.1), 10, claim, stream)}});
  const Results now{.claims = {judged(first_spikes, 10, claim, stream)}};
  EXPECT_TRUE(compare(baseline, now).regressions.empty());
}

TEST(RateCalibration, AnotherRangeOfXIsNoRegression) {
  for (const double first : {300.0, 1e6})
    EXPECT_LE(regressions(noisy_power(-2), noisy_power(-2, 1, first), 1, {.equals = -2}), 1);
}

TEST(RateCalibration, AnotherSlopeOrSizeIsARegression) {
  const data::RateOptions claim{.at_most = 0};
  EXPECT_GE(regressions(noisy_power(-0.5), noisy_power(-0.25, 0.15), 5, claim), 90);
  EXPECT_EQ(regressions(noisy_power(-0.5), noisy_power(-0.5, 10), 1, claim), kTrials);
}

}  // namespace
}  // namespace lemmata::test
