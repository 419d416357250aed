#pragma once

#include "lemmata/stats/estimate.hpp"
#include "lemmata/stats/mean_curve.hpp"

namespace lemmata {

/// The slope of log E[y] against log x where the data end, and where it is heading. The intervals
/// are Bayesian, so their error rates are measured, not guaranteed; see docs/rates.md.
struct SlopeForecast {
  Estimate last;      ///< The slope at the end of the data, with its 99% interval.
  Estimate likely;    ///< Covers that slope and the one ahead. A supported claim must contain it.
  Estimate possible;  ///< The same, at stricter levels. Exponents outside it are ruled out.
  double drift;       ///< The slope ahead, less the last one.
  bool drifts;        ///< Whether the sign of the drift is beyond doubt.
  double settled_at;  ///< The t at which the burn-in ends, or else the first t.
  double scatter;     ///< The standard deviation of the noise of log_y, near the end.
};

/// The curve must show a slope. With `toward_zero`, its t is −log x.
SlopeForecast forecast_slope(const MeanCurve& curve, bool toward_zero);

}  // namespace lemmata
