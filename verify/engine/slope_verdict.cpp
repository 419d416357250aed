#include "lemmata/engine/slope_verdict.hpp"

#include <algorithm>
#include <cmath>

namespace lemmata {
namespace {

/// What a band must hold to be supported. The tails of a mixture can be far longer than its middle
/// suggests, so the possible exponents count too.
Estimate to_support(const SlopeForecast& forecast) {
  constexpr double kMostOverhang = 0.2;
  return {forecast.likely.value,
          std::min(forecast.likely.low, forecast.possible.low + kMostOverhang),
          std::max(forecast.likely.high, forecast.possible.high - kMostOverhang)};
}

}  // namespace

Verdict verdict_on(const SlopeForecast& forecast, const Band& band) {
  if (band.judge(forecast.possible) == Verdict::kRefuted) return Verdict::kRefuted;
  return band.judge(to_support(forecast)) == Verdict::kSupported ? Verdict::kSupported
                                                                 : Verdict::kInconclusive;
}

std::optional<double> runs_needed(const SlopeForecast& forecast, const Band& band,
                                  std::size_t runs) {
  constexpr double kLeastMargin = 0.01;
  const double slope = forecast.last.value;
  const double ahead = forecast.drifts ? slope + forecast.drift : slope;
  const Estimate path{slope, std::min(slope, ahead), std::max(slope, ahead)};
  if (band.judge(path) == Verdict::kInconclusive) return std::nullopt;

  // The interval that would decide must become as narrow as the margin that it has to fit in.
  const bool toward_refuting =
      band.judge(forecast.likely) == Verdict::kRefuted ||
      (std::isinf(band.high - band.low) && band.judge(path) == Verdict::kRefuted);
  const Estimate interval = toward_refuting ? forecast.possible : to_support(forecast);
  double margin = band.slack(path);
  if (toward_refuting) {
    margin = std::max(band.low - path.high, path.low - band.high);
  } else if (std::isfinite(band.high - band.low)) {
    margin = (band.high - band.low) / 2;  // As if the claim were true.
  }
  const double narrowing = (interval.high - interval.low) / std::max(margin, kLeastMargin);
  const double needed = static_cast<double>(runs) * std::max(2.0, narrowing * narrowing);
  const double unit = std::pow(10, std::floor(std::log10(needed)));
  return std::ceil(needed / unit) * unit;
}

}  // namespace lemmata
