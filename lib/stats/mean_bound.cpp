#include "lemmata/stats/mean_bound.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace lemmata {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr int kLargestExponent = 1000;

/// Z, or less: lowering a sample keeps a lower bound valid.
double excess(double sample, double floor) { return std::clamp(sample - floor, 0.0, 0x1p1000); }

/// The bound on E Z for the shift 2^k, which has the share 1/(2(|k| + 1)(|k| + 2)) of the level.
double bound_at(std::span<const double> samples, double floor, double error_level, int k) {
  constexpr double kLargeFactor = 0x1p500;
  const double inverse_shift = std::ldexp(1, -k);
  long double log_product = std::log(error_level / (2.0 * (std::abs(k) + 1) * (std::abs(k) + 2)));
  double product = 1;
  for (const double sample : samples) {
    product *= std::min(1 + excess(sample, floor) * inverse_shift, kLargeFactor);
    if (product < kLargeFactor) continue;
    log_product += std::log(product);
    product = 1;
  }
  const auto mean_log = static_cast<double>((log_product + std::log(product)) / samples.size());
  // Each factor has three roundings, and the sum of logarithms far less than 10⁻¹⁰ of its size.
  return std::ldexp(std::expm1(mean_log - 1e-10 * std::abs(mean_log) - 1e-15), k);
}

Tails tails_of(std::span<const double> samples, const SampleMean& sample) {
  const auto n = static_cast<double>(samples.size());
  const double deviation = sample.standard_error * std::sqrt(n);
  if (!std::isfinite(deviation)) return Tails::kHeavy;
  if (deviation <= 1e-9 * std::abs(sample.mean)) return Tails::kNone;
  double kurtosis = 0;
  for (const double x : samples) {
    const double z = (x - sample.mean) / deviation;
    kurtosis += z * z * z * z / n;
  }
  if (kurtosis <= n / 200) return Tails::kLight;
  return kurtosis <= 3 * std::sqrt(n) ? Tails::kUnclear : Tails::kHeavy;
}

}  // namespace

double lower_mean_bound(std::span<const double> samples, double floor, double error_level) {
  if (!std::isfinite(floor)) return -kInfinity;
  const auto n = static_cast<double>(samples.size());
  double mean = 0;
  for (const double sample : samples) mean += excess(sample, floor) / n;
  if (mean == 0) return floor;
  double deviation = 0;
  for (const double sample : samples) deviation += std::abs(excess(sample, floor) - mean) / n;

  // Start from the best shift for light tails, and climb.
  const double guess = deviation * std::sqrt(n / (2 * std::log(1 / error_level))) - mean;
  int k = std::clamp(std::ilogb(std::max(guess, mean / 16)), -kLargestExponent, kLargestExponent);
  double best = bound_at(samples, floor, error_level, k);
  for (const int step : {1, -1}) {
    for (; std::abs(k + step) <= kLargestExponent; k += step) {
      const double next = bound_at(samples, floor, error_level, k + step);
      if (!(next > best)) break;
      best = next;
    }
  }
  return std::max(floor, std::nextafter(floor + best, -kInfinity));
}

MeanEstimate estimate_mean(std::span<const double> samples, double error_level, double floor) {
  const SampleMean sample = sample_mean(samples);
  const Tails tails = tails_of(samples, sample);
  const auto student = [&](bool applies, double widening) {
    const double error = applies ? widening * sample.standard_error : kInfinity;
    return mean_interval({sample.mean, error, sample.runs}, error_level);
  };
  return {.sample = sample,
          .tails = tails,
          .guaranteed_low = lower_mean_bound(samples, floor, error_level / 2),
          .cautious = student(tails == Tails::kLight, 1.5),
          .likely = student(tails != Tails::kHeavy, 1)};
}

}  // namespace lemmata
