#include "lemmata/stats/slope_forecast.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <stdexcept>

#include <Eigen/Cholesky>
#include <boost/math/special_functions/gamma.hpp>

#include "lemmata/stats/curve_model.hpp"
#include "lemmata/stats/student_mixture.hpp"

namespace lemmata {
namespace {

using Eigen::ArrayXd;
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double kPrecision = 1e-4;  // No y is trusted beyond four digits.
constexpr double kBurnInOdds = 0.05;
/// The differences between runs count as this many samples of the noise at most. More would let
/// small misfits of the noise choose the bend.
constexpr Index kMostReplicates = 4;
/// The posterior is thinned to this many parts at most.
constexpr double kMostParts = 2000;

/// The probability that an interval leaves beyond each end, for the last slope and the one ahead.
/// An unseen term of a sum can only make y larger in the limit, so more room is left above.
struct Levels {
  double last;
  std::optional<double> ahead_below;
  double ahead_above;
  /// Of the model's standard deviations, for the ways in which it is wrong: after a burn-in,
  /// and for the last slope of a single run.
  double stretch;
};

constexpr Levels kLikely{0.05, 0.2, 0.125, 1};
constexpr Levels kPossible{0.005, 0.075, 0.025, 2};

/// What slope_changes() makes of the curve, and its covariance as the runs show it.
struct Observed {
  VectorXd values;
  MatrixXd spread;
  Index runs;
  double least_noise;  ///< A standard deviation.

  [[nodiscard]] Index changes() const { return values.size() - 1; }
};

Observed observe(const MeanCurve& curve) {
  const MatrixXd map = slope_changes(curve.t);
  const auto mapped = [&map](const std::vector<double>& points) -> VectorXd {
    return map * Eigen::Map<const VectorXd>(points.data(), map.cols());
  };
  Observed seen{mapped(curve.log_y), MatrixXd::Zero(map.rows(), map.rows()),
                std::ssize(curve.influences), std::max(kPrecision, curve.resolution / 2)};
  for (const std::vector<double>& run : curve.influences) {
    const VectorXd influence = mapped(run);
    seen.spread += influence * influence.transpose();
  }
  // Copies of one run, or multiples of it, say nothing about its noise.
  if (seen.spread.trace() < kPrecision * kPrecision * kPrecision) seen.runs = 1;
  return seen;
}

ArrayXd running_sum(ArrayXd terms) {
  std::partial_sum(terms.begin(), terms.end(), terms.begin());
  return terms;
}

/// One hypothesis against the first 1, 2, 3… changes of slope. The leading blocks of one Cholesky
/// factor serve for them all.
struct Fit {
  const MatrixXd* noise;
  const MatrixXd* total;
  MatrixXd factor;
  ArrayXd variance;    ///< Of the noise.
  ArrayXd log_weight;  ///< Prior times likelihood, with that variance integrated out.
};

ArrayXd degrees_of_freedom(const Observed& seen) {
  const auto count = static_cast<double>(seen.changes());
  return ArrayXd::LinSpaced(seen.changes(), 1, count) *
         static_cast<double>(1 + std::min(seen.runs - 1, kMostReplicates));
}

/// The changes are taken from the latest on, or else from the earliest on.
std::vector<Fit> fit_all(const std::vector<NoiseHypothesis>& hypotheses, const Observed& seen,
                         bool latest_first) {
  const Index count = seen.changes();
  const auto ordered = [&](const MatrixXd& covariance) -> MatrixXd {
    if (latest_first) return covariance.topLeftCorner(count, count);
    return covariance.topLeftCorner(count, count).reverse();
  };
  VectorXd changes = seen.values.head(count);
  if (!latest_first) changes.reverseInPlace();
  const auto replicates = static_cast<double>(std::min(seen.runs - 1, kMostReplicates));
  const ArrayXd freedom = degrees_of_freedom(seen);
  const ArrayXd log_gamma = freedom.unaryExpr([](double f) { return boost::math::lgamma(f / 2); });

  std::vector<Fit> fits;
  for (const NoiseHypothesis& noise : hypotheses) {
    // The differences between runs are noise alone.
    const Eigen::LLT<MatrixXd> alone(ordered(noise.covariance));
    const MatrixXd half = alone.matrixL().solve(ordered(seen.spread));
    const MatrixXd white = alone.matrixL().solve(half.transpose());
    const ArrayXd of_runs =
        replicates * running_sum(white.diagonal()) + freedom * seen.least_noise * seen.least_noise;
    const ArrayXd constant =
        log_gamma - replicates * running_sum(alone.matrixLLT().diagonal().array().log());
    for (const BendHypothesis& bend : noise.bends) {
      const Eigen::LLT<MatrixXd> total(ordered(bend.covariance));
      const VectorXd residuals = total.matrixL().solve(changes);
      const ArrayXd squares = of_runs + running_sum(residuals.array().square());
      ArrayXd log_weight = bend.log_prior + constant -
                           freedom / 2 * (std::numbers::pi * squares).log() -
                           running_sum(total.matrixLLT().diagonal().array().log());
      if (total.info() != Eigen::Success || !log_weight.allFinite()) continue;
      fits.push_back({&noise.covariance, &bend.covariance, total.matrixLLT(), squares / freedom,
                      std::move(log_weight)});
    }
  }
  if (fits.empty()) throw std::domain_error("no model fits the curve");
  return fits;
}

/// A column for each fit.
Eigen::ArrayXXd log_weights(const std::vector<Fit>& fits) {
  Eigen::ArrayXXd table(fits.front().log_weight.size(), std::ssize(fits));
  for (Index i = 0; i < table.cols(); ++i) table.col(i) = fits[i].log_weight;
  return table;
}

/// Entry (k, i) is the posterior probability that the latest k + 1 changes follow `late[i]`. Those
/// before them are a burn-in, which follows any hypothesis of its own.
Eigen::ArrayXXd posterior(const std::vector<Fit>& late, const std::vector<Fit>& early) {
  Eigen::ArrayXXd table = log_weights(late);
  const Eigen::ArrayXXd burn_in = log_weights(early);
  const Index count = table.rows();
  for (Index k = 0; k + 1 < count; ++k) {
    const ArrayXd rest = burn_in.row(count - 2 - k);
    const double peak = rest.maxCoeff();
    table.row(k) +=
        peak + std::log((rest - peak).exp().sum() * kBurnInOdds / static_cast<double>(count));
  }
  // What follows a burn-in has a third of the points, and enough for a slope.
  const Index left_out = std::max<Index>(kLeastPointsOfASlope, (count + 4) / 3) - 3;
  const Index kept = count - left_out;
  table.bottomRows(kept) = (table.bottomRows(kept) - table.bottomRows(kept).maxCoeff()).exp();
  table.topRows(left_out) = 0;
  return table / table.sum();
}

/// A slope under one hypothesis.
struct Prediction {
  double weight;
  double centre;
  double variance;
  double freedom;
  double from_noise;  ///< The part of the variance that the modelled noise makes.
  double from_runs;   ///< The same, as the spread of the runs shows it.
  bool stretches;     ///< Whether Levels::stretch applies.
};

/// The Gaussian conditional of an unknown, 0 or 1, on the latest `count` changes.
Prediction predict(const Fit& fit, Index count, Index unknown, const Observed& seen) {
  const Index target = seen.changes() + unknown;
  const auto factor = fit.factor.topLeftCorner(count, count).triangularView<Eigen::Lower>();
  const VectorXd whitened = factor.solve(fit.total->col(target).head(count));
  VectorXd estimator = VectorXd::Unit(seen.values.size(), seen.changes());
  estimator.head(count) = factor.transpose().solve(whitened);
  VectorXd error = VectorXd::Unit(fit.total->rows(), target);
  error.head(count) = -estimator.head(count);
  const double unit = fit.variance(count - 1);
  const double from_noise = unit * error.dot(*fit.noise * error);
  return {.centre = estimator.dot(seen.values),
          .variance =
              std::max(unit * ((*fit.total)(target, target) - whitened.squaredNorm()), from_noise),
          .from_noise = from_noise,
          .from_runs = estimator.dot(seen.spread * estimator),
          .stretches = count < seen.changes() || (unknown == 0 && seen.runs == 1)};
}

/// Runs may differ by more than the noise explains, as when each has a slope of its own. The excess
/// is added, with Satterthwaite's degrees of freedom.
StudentMixture mixture(const std::vector<Prediction>& predictions, Index runs, double stretch) {
  StudentMixture result;
  for (const Prediction& p : predictions) {
    const double factor = p.stretches ? stretch * stretch : 1;
    const double modelled = factor * p.variance;
    const double excess = std::max(0.0, p.from_runs - factor * p.from_noise);
    const double share = excess / (modelled + excess);
    const double freedom = 1 / ((1 - share) * (1 - share) / p.freedom +
                                share * share / static_cast<double>(std::max<Index>(1, runs - 1)));
    result.parts.push_back({p.weight, p.centre, std::sqrt(modelled + excess), freedom});
  }
  return result;
}

/// A slope that has clearly risen is not expected to turn back, since a sum of powers is convex on
/// log–log axes. One that has clearly fallen gets as much room below as above.
Levels refuting_levels(const MeanCurve& curve, const StudentMixture& last) {
  const auto chance_under_chord = [&](std::size_t from) {
    return last.cdf((curve.log_y.back() - curve.log_y[from]) / (curve.t.back() - curve.t[from]));
  };
  Levels levels = kPossible;
  if (chance_under_chord(curve.t.size() / 2 - 1) < kLikely.last) {
    levels.ahead_below.reset();
  } else if (chance_under_chord(0) > 1 - kLikely.last) {
    levels.ahead_below = levels.ahead_above;
  }
  return levels;
}

Estimate mirrored(const Estimate& slope) { return {-slope.value, -slope.high, -slope.low}; }

}  // namespace

SlopeForecast forecast_slope(const MeanCurve& curve, bool toward_zero) {
  const Observed seen = observe(curve);
  const std::vector<NoiseHypothesis> hypotheses = curve_hypotheses(curve.t, seen.runs > 1);
  const std::vector<Fit> fits = fit_all(hypotheses, seen, true);
  const Eigen::ArrayXXd weights = posterior(fits, fit_all(hypotheses, seen, false));
  const ArrayXd freedom = degrees_of_freedom(seen);

  SlopeForecast result{};
  std::array<std::vector<Prediction>, 2> slopes;  // The last, and the one ahead.
  double mass = 0;
  for (Index k = 0; k < weights.rows(); ++k) {
    if (mass < 0.5)
      result.settled_at = k + 1 < weights.rows() ? curve.t.end()[-3 - k] : curve.first;
    for (Index i = 0; i < weights.cols(); ++i) {
      // Systematic resampling: each weight becomes a multiple of 1/kMostParts.
      const double before = std::round(mass * kMostParts);
      mass += weights(k, i);
      const double weight = (std::round(mass * kMostParts) - before) / kMostParts;
      if (weight == 0) continue;
      result.scatter += weight * std::sqrt(fits[i].variance(k));
      for (const Index unknown : {0, 1}) {
        Prediction& slope = slopes.at(unknown).emplace_back(predict(fits[i], k + 1, unknown, seen));
        slope.weight = weight;
        slope.freedom = freedom(k);
      }
    }
  }

  const StudentMixture last = mixture(slopes[0], seen.runs, 1);
  const StudentMixture ahead = mixture(slopes[1], seen.runs, 1);
  const double slope = last.quantile(0.5);
  const auto covering = [&](const Levels& levels) {
    const StudentMixture now = mixture(slopes[0], seen.runs, levels.stretch);
    const StudentMixture then = mixture(slopes[1], seen.runs, levels.stretch);
    const double low = now.quantile(levels.last);
    return Estimate{slope,
                    levels.ahead_below ? std::min(low, then.quantile(*levels.ahead_below)) : low,
                    std::max(now.quantile(1 - levels.last), then.quantile(1 - levels.ahead_above))};
  };
  result.last = {slope, last.quantile(0.005), last.quantile(0.995)};
  result.likely = covering(kLikely);
  result.possible = covering(refuting_levels(curve, last));

  result.drift = ahead.quantile(0.5) - slope;
  result.drifts = std::abs(ahead.cdf(slope) - 0.5) > 0.5 - kLikely.last;
  if (toward_zero) {
    for (Estimate* interval : {&result.last, &result.likely, &result.possible})
      *interval = mirrored(*interval);
    result.drift = -result.drift;
  }
  return result;
}

}  // namespace lemmata
