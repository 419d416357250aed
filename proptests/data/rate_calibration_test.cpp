// How often each verdict comes on simulated data whose exponent is known.

#include <cmath>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "lemmata/data/rate.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::test {
namespace {

using Points = std::vector<data::Measurement>;
using Simulation = std::function<Points(double exponent, Stream& stream)>;

template <class Law>
Points three_decades(const Law& law, double noise, Stream& stream) {
  Points points;
  for (int i = 0; i < 20; ++i) {
    const double x = std::pow(10, 1 + 3.0 * i / 19);
    points.push_back({x, law(x) * std::exp(noise * stream.normal()), i});
  }
  return points;
}

Points noisy_power(double exponent, Stream& stream) {
  return three_decades([exponent](double x) { return std::pow(x, exponent); }, 0.1, stream);
}

/// Sums of 10,000 increments whose deviation equals their mean, logged at every `every`-th step.
/// Normal increments can take the first sums below zero; those are cut off, as a user would.
Simulation sums(bool normal, int every) {
  return [normal, every, means = std::vector<double>(), known = 0.0](double exponent,
                                                                     Stream& stream) mutable {
    if (exponent != known) means.clear();
    known = exponent;
    for (auto t = std::ssize(means) + 1; t <= 10'000; ++t)
      means.push_back(std::pow(t, exponent - 1));
    Points points;
    double sum = 0;
    for (int t = 1; t <= 10'000; ++t) {
      sum += means[t - 1] * (normal ? 1 + stream.normal() : -std::log(1 - stream.uniform()));
      if (t % every == 0) points.push_back({static_cast<double>(t), sum, t});
      if (sum <= 0) points.clear();
    }
    return points;
  };
}

struct Shares {
  double supported = 0;
  double refuted = 0;
};

Shares verdicts(const Simulation& simulate, double truth, double claimed, int runs, int trials) {
  Stream stream = Stream(1).fork(runs).fork(fmt::format("{} {}", truth, claimed));
  Shares shares;
  for (int trial = 0; trial < trials; ++trial) {
    data::MeasuredGroup group;
    for (int run = 0; run < runs; ++run) group.runs.push_back({.points = simulate(truth, stream)});
    const Verdict verdict = data::judge_rate(std::move(group), {.equals = claimed}).verdict;
    shares.supported += verdict == Verdict::kSupported ? 1.0 / trials : 0;
    shares.refuted += verdict == Verdict::kRefuted ? 1.0 / trials : 0;
  }
  fmt::print("true {:.2}, claimed {}, {} runs: {:.1f}% supported, {:.1f}% refuted\n", truth,
             claimed, runs, 100 * shares.supported, 100 * shares.refuted);
  return shares;
}

void expect_calibrated(const Simulation& simulate, double claimed, int trials) {
  for (const int runs : {1, 2, 3, 5, 10}) {
    const Shares shares = verdicts(simulate, claimed, claimed, runs, trials);
    EXPECT_LE(shares.refuted, 0.01) << runs << " runs";
    if (runs == 10) {
      EXPECT_GE(shares.supported, 0.8);
    }
  }
  for (const double truth : {claimed - 0.2, claimed + 0.2}) {
    EXPECT_GE(verdicts(simulate, truth, claimed, 5, trials).refuted, 0.95) << truth;
    EXPECT_LE(verdicts(simulate, truth, claimed, 1, trials).supported, 0.01) << truth;
  }
}

TEST(RateCalibration, TwentyNoisyPoints) { expect_calibrated(noisy_power, -0.5, 1000); }

TEST(RateCalibration, SumsOfExponentialIncrements) { expect_calibrated(sums(false, 1), 0.5, 300); }

TEST(RateCalibration, SumsOfNormalIncrements) { expect_calibrated(sums(true, 1), 0.5, 300); }

TEST(RateCalibration, SumsThatSettleSlowlyAreNotRefuted) {
  for (const int runs : {1, 3, 10})
    EXPECT_LE(verdicts(sums(false, 1), 0.2, 0.2, runs, 300).refuted, 0.01) << runs;
  EXPECT_LE(verdicts(sums(false, 1), 0.1, 0.1, 1, 1500).refuted, 0.01);
}

TEST(RateCalibration, NoiseInAFewPointsDoesNotPassForASmoothCurve) {
  for (const int count : {4, 5, 6, 8}) {
    const Simulation few = [count](double exponent, Stream& stream) {
      Points points = noisy_power(exponent, stream);
      for (int i = 0; i < count; ++i) points[i] = points[2 * i];
      points.resize(count);
      return points;
    };
    EXPECT_LE(verdicts(few, 1, 1, 1, 3000).refuted, 0.01) << count << " points";
  }
}

TEST(RateCalibration, LittleNoiseDoesNotPassForRounding) {
  for (const double noise : {0.01, 0.03}) {
    for (const int count : {4, 5, 7}) {
      const Simulation doublings = [=](double exponent, Stream& stream) {
        Points points;
        for (int i = 0; i < count; ++i) {
          const double x = std::ldexp(8, i);
          points.push_back({x, std::pow(x, exponent) * std::exp(noise * stream.normal()), i});
        }
        return points;
      };
      EXPECT_LE(verdicts(doublings, 2, 2, 1, 2000).refuted, 0.01) << noise << ", " << count;
    }
  }
}

TEST(RateCalibration, SumsLoggedTwentyTimes) { expect_calibrated(sums(true, 500), 0.7, 300); }

TEST(RateCalibration, ASlopeOnItsWayElsewhereIsNotSupported) {
  // Flat for two decades, with a slope that has reached a third by the end.
  const Simulation late_rise = [](double /*exponent*/, Stream& stream) {
    return three_decades([](double x) { return 200 + 0.01 * x; }, 0.02, stream);
  };
  for (const int runs : {1, 2, 3, 5}) {
    EXPECT_LE(verdicts(late_rise, 1, 0.05, runs, 500).supported, 0.01) << runs << " runs";
  }
}

TEST(RateCalibration, RunsThatDifferWidenTheInterval) {
  const Simulation varied = [](double exponent, Stream& stream) {
    const double own = exponent + 0.2 * stream.normal();
    return three_decades([own](double x) { return std::pow(x, own); }, 0.01, stream);
  };
  for (const int runs : {3, 5, 10}) {
    EXPECT_LE(verdicts(varied, 0.5, 0.5, runs, 1000).refuted, 0.01) << runs << " runs";
  }
}

}  // namespace
}  // namespace lemmata::test
