#include "lemmata/language/claims/sampling/expectation.hpp"

#include "lemmata/language/claims/sampling/sampler.hpp"
#include "lemmata/language/claims/sampling/support.hpp"
#include "lemmata/stats/binomial.hpp"
#include "lemmata/stats/mean_bound.hpp"

namespace lemmata::language {
namespace {

constexpr double kApparentLevel = 1e-4;

/// A sample that is undecided counts as a miss for the lower end, and as a hit for the upper.
Expectation of_probability(const Samples& samples, double error_level) {
  const auto hits = [](const std::vector<double>& ends) {
    return std::ranges::count_if(ends, [](double truth) { return truth > 0; });
  };
  const std::int64_t n = std::ssize(samples.lows);
  const std::int64_t sure = hits(samples.lows);
  const std::int64_t possible = hits(samples.highs);
  const auto interval = [&](double level) {
    return Span(binomial_interval(sure, n, level).low, binomial_interval(possible, n, level).high);
  };
  const Span rigorous = interval(error_level);
  return {.value = static_cast<double>(sure + possible) / static_cast<double>(2 * n),
          .interval = rigorous,
          .cautious = rigorous,
          .apparent = interval(kApparentLevel),
          .varies = sure > 0 && possible < n};
}

/// The lower ends of an Expectation's intervals.
struct LowerEnds {
  double value;
  double rigorous;
  double cautious;
  double apparent;
};

LowerEnds lower_ends(const std::vector<double>& lows, const Floor& floor, double error_level) {
  const MeanEstimate mean = estimate_mean(lows, error_level, floor.at);
  const double apparent = mean_interval(mean.sample, kApparentLevel).low;
  if (floor.at == -kInfinity) return {mean.sample.mean, -kInfinity, mean.cautious.low, apparent};
  const double rigorous = (Span(mean.guaranteed_low) - floor.shortfall).low;
  return {mean.sample.mean, rigorous, rigorous, apparent};
}

Expectation of_mean(Samples samples, const Support& support, double error_level) {
  const bool varies = std::ranges::max(samples.lows) > std::ranges::min(samples.lows);
  for (double& high : samples.highs) high = -high;
  const LowerEnds low = lower_ends(samples.lows, support.floor, error_level);
  const LowerEnds high = lower_ends(samples.highs, support.floor_of_negative, error_level);
  // The rounding of a sum must not make samples that all agree seem to contradict their value.
  const auto widened = [](double end) { return end - 1e-9 * std::abs(end); };
  return {.value = low.value / 2 - high.value / 2,
          .interval = {low.rigorous, -high.rigorous},
          .cautious = {low.cautious, -high.cautious},
          .apparent = {widened(low.apparent), -widened(high.apparent)},
          .varies = varies};
}

}  // namespace

Expectation estimate(const Integrand& integrand, std::int64_t samples, double error_level,
                     const Stream& stream) {
  const Support support = support_of(integrand, samples);
  // A constant is still sampled a little, which finds a law that is wrong.
  Samples drawn = draw_samples(integrand, support.range.is_point() ? 0 : samples, stream);
  if (drawn.undefined ||
      (!support.is_everywhere_defined && is_undefined_in_a_tail(integrand, stream.fork("tails"))))
    return {.undefined = true};
  const std::int64_t count = std::ssize(drawn.lows);
  const std::int64_t undecided = drawn.undecided;
  Expectation result = integrand.body.is_condition
                           ? of_probability(drawn, error_level)
                           : of_mean(std::move(drawn), support, error_level);
  result.samples = count;
  result.undecided = undecided;
  for (Span* interval : {&result.interval, &result.cautious, &result.apparent})
    *interval = min(max(*interval, support.range.low), support.range.high);
  return result;
}

}  // namespace lemmata::language
