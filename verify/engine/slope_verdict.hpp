#pragma once

#include <cstddef>
#include <optional>

#include "lemmata/engine/band.hpp"
#include "lemmata/stats/slope_forecast.hpp"

namespace lemmata {

/// Supported if the band holds every likely exponent, and no possible one is over 0.2 beyond it.
/// Refuted if it holds no possible one.
Verdict verdict_on(const SlopeForecast& forecast, const Band& band);

/// About how many runs would decide an inconclusive claim, if the intervals narrow like 1/√runs.
/// None if the slope is drifting across an edge of the band: only a longer range of x helps then.
std::optional<double> runs_needed(const SlopeForecast& forecast, const Band& band,
                                  std::size_t runs);

}  // namespace lemmata
