#include "lemmata/stats/window_slope.hpp"

#include "lemmata/stats/serial_regression.hpp"

namespace lemmata {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// One run's coefficient: its own interval, and an unbiased value to compare with other runs.
struct RunSlope {
  Estimate own;
  double plain;
};

/// Runs are the unit: Student's interval over their slopes. It has no use for one run and little
/// for two, so there it is the runs' own intervals together, provided that they overlap.
Estimate over_runs(const std::vector<RunSlope>& runs, double error_level) {
  const Estimate& a = runs.front().own;
  const Estimate& b = runs.back().own;
  if (runs.size() <= 2 && !(a.high < b.low || b.high < a.low)) {
    return {(a.value + b.value) / 2, min(a.low, b.low), max(a.high, b.high)};
  }
  std::vector<double> values(runs.size());
  std::ranges::transform(runs, values.begin(), &RunSlope::plain);
  return mean_interval(sample_mean(values), error_level);
}

/// The mean over the runs, with the noise that each shows within itself. That sees a bend in two
/// or three runs, where their spread has too few degrees of freedom to see anything. The spread is
/// still used where it is the larger, as when the noise is uneven along the curve.
Estimate pooled(const std::vector<Contrast>& runs, double error_level) {
  Contrast sum;
  std::vector<double> values;
  for (const Contrast& run : runs) {
    sum = {sum.value + run.value, sum.variance + run.variance, sum.freedom + run.freedom};
    values.push_back(run.value);
  }
  const auto count = static_cast<double>(runs.size());
  const double spread = runs.size() > 2 ? sample_mean(values).standard_error : 0;
  return student_interval(sum.value / count, max(sqrt(sum.variance) / count, spread), sum.freedom,
                          error_level);
}

bool is_real(const Estimate& change) {
  return abs(change.value) > kLeastChange && (change.low > 0 || change.high < 0);
}

/// The x of the points nearest to the thirds of the curve, the later first; of a short curve, to
/// its middle.
std::vector<double> knots_of(const LogCurve& curve) {
  constexpr std::size_t kLeastPointsForThirds = 6;
  const auto nearest = [&curve](double fraction, auto first, auto last) {
    const double x = std::lerp(curve.front().x, curve.back().x, fraction);
    return std::ranges::min_element(first, last, {}, [x](LogPoint p) { return abs(p.x - x); });
  };
  if (curve.size() < kLeastPointsForThirds)
    return {nearest(0.5, curve.begin() + 1, curve.end() - 1)->x};
  const auto late = nearest(2.0 / 3, curve.begin() + 2, curve.end() - 1);
  return {late->x, nearest(1.0 / 3, curve.begin() + 1, late)->x};
}

/// Coefficient 1 is the slope after the knots, and 2 + k is what the slope gains at knot k.
SerialRegression broken_line(const LogCurve& curve, const std::vector<double>& knots) {
  Matrix<double> design(curve.size(), 2 + knots.size());
  Vector<double> y(curve.size());
  for (Index i = 0; i < y.size(); ++i) {
    y(i) = curve[i].y;
    design(i, 0) = 1;
    design(i, 1) = curve[i].x - curve.back().x;
    for (Index k = 2; k < design.cols(); ++k) design(i, k) = max(0.0, knots[k - 2] - curve[i].x);
  }
  return {design, y};
}

/// What is left of a drift after its last two steps. The earlier step is taken at its largest, so
/// that noise alone does not make the drift endless; but if the later step is real, the measured
/// ratio of the two counts too, up to a point.
double drift_after(const Estimate& early, const Estimate& late) {
  constexpr double kMostNoisyRatio = 0.75;
  if (abs(late.value) <= kLeastChange) return 0;
  double ratio = abs(late.value) / max(abs(early.low), abs(early.high));
  if (is_real(late)) ratio = max(ratio, min(abs(late.value / early.value), kMostNoisyRatio));
  return late.value * (ratio < 1 ? kDriftSafety * ratio / (1 - ratio) : kInfinity);
}

/// The drift left after the curve, if its last curvatures have one sign and change steadily.
std::optional<double> smooth_drift(const LogCurve& curve) {
  constexpr std::ptrdiff_t kLeastCurvatures = 3;
  constexpr double kMostUnevenness = 0.2;
  constexpr double kLeastCurvature = 1e-6;
  LogCurve curvatures = local_slopes(local_slopes(curve));
  if (std::ssize(curvatures) < kLeastCurvatures) return std::nullopt;
  const std::ptrdiff_t count = min(std::ssize(curvatures), kLeastCurvatures + 1);
  curvatures.erase(curvatures.begin(), curvatures.end() - count);
  const double last = curvatures.back().y;
  for (LogPoint& point : curvatures) {
    if (!(point.y * last > square(kLeastCurvature))) return std::nullopt;
    point.y = log(abs(point.y));
  }
  const double length = curvatures.back().x - curvatures.front().x;
  const double decay = (curvatures.front().y - curvatures.back().y) / length;
  // The decay sets the drift, so it must stand clear of the unevenness of the steps.
  double unevenness = 0;
  for (const LogPoint& step : local_slopes(curvatures)) {
    unevenness = max(unevenness, abs(step.y + decay) * length / static_cast<double>(count - 1));
  }
  if (unevenness > kMostUnevenness * min(1.0, abs(decay) * length)) return std::nullopt;
  return last * (decay > 0 ? kDriftSafety / decay : kInfinity);
}

}  // namespace

WindowSlope window_slope(std::span<const LogCurve> runs, double error_level) {
  std::vector<RunSlope> whole;
  std::vector<RunSlope> last;
  std::vector<Contrast> early;
  std::vector<Contrast> late;
  std::vector<Contrast> both;
  double last_from = kInfinity;
  for (const LogCurve& run : runs) {
    const auto slope_of = [&](const SerialRegression& fit) {
      return RunSlope{runs.size() <= 2 ? fit.interval(1, error_level) : Estimate{}, fit.plain(1)};
    };
    const std::vector<double> knots = knots_of(run);
    const SerialRegression broken = broken_line(run, knots);
    whole.push_back(slope_of(broken_line(run, {})));
    last.push_back(slope_of(broken));
    last_from = min(last_from, knots.front());
    const auto gain = [&](double at_late, double at_early) {
      return broken.contrast(Eigen::Vector4d(0, 0, at_late, at_early).head(2 + std::ssize(knots)));
    };
    late.push_back(gain(1, 0));
    early.push_back(gain(0, 1));
    both.push_back(gain(1, 1));
  }
  const Estimate late_change = pooled(late, error_level);
  const Estimate whole_change = pooled(both, error_level);
  const bool bent = is_real(late_change) || is_real(whole_change);
  return {.slope = over_runs(bent ? last : whole, error_level),
          .from = bent ? last_from : LogRange(runs).first,
          .runs = runs.size(),
          .bent = bent,
          .drift = bent ? drift_after(pooled(early, error_level), late_change) : 0,
          .late_change = late_change.value,
          .whole_change = whole_change};
}

Estimate straight_slope(std::span<const LogCurve> runs, double error_level) {
  std::vector<Contrast> slopes;
  slopes.reserve(runs.size());
  for (const LogCurve& run : runs)
    slopes.push_back(broken_line(run, {}).contrast(Eigen::Vector2d(0, 1)));
  return pooled(slopes, error_level);
}

std::optional<WindowSlope> smooth_slope(std::span<const LogCurve> runs, double error_level) {
  WindowSlope result{.from = kInfinity, .runs = runs.size(), .bent = true};
  std::vector<RunSlope> slopes;
  for (const LogCurve& run : runs) {
    const std::optional<double> drift = smooth_drift(run);
    if (!drift || *drift * result.drift < 0) return std::nullopt;
    if (abs(*drift) > abs(result.drift)) result.drift = *drift;
    const double slope = local_slopes(run).back().y;
    slopes.push_back({{slope, slope, slope}, slope});
    result.from = min(result.from, run[run.size() - 2].x);
  }
  result.slope = over_runs(slopes, error_level);
  return result;
}

}  // namespace lemmata
