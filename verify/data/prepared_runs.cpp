#include "lemmata/data/prepared_runs.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "lemmata/inputs/bad_input.hpp"

namespace lemmata::data {
namespace {

BadInput fault_at(const MeasuredRun& run, const Measurement& point, const std::string& cause) {
  return BadInput{fmt::format("{}:{}: {}", run.file, point.line, cause)};
}

/// Rows in any order are fine. But an x that returns after others marks a second run, whose
/// average with the first would pass for one run with less noise.
void sort_by_x(MeasuredRun& run) {
  std::vector<Measurement>& points = run.points;
  if (std::ranges::is_sorted(points, {}, &Measurement::x)) return;
  const bool descending = std::ranges::is_sorted(points, std::greater(), &Measurement::x);
  std::ranges::stable_sort(points, {}, &Measurement::x);
  const auto twin = std::ranges::adjacent_find(points, {}, &Measurement::x);
  if (descending || twin == points.end()) return;
  throw fault_at(run, twin[1],
                 fmt::format("x = {} was already on line {}. If the file holds several runs or "
                             "methods, name their column with --run or --group.",
                             twin->x, twin->line));
}

void accumulate(MeasuredRun& run) {
  constexpr double kRounding = 0.01;  // Of a step: x may be float32, or written to a few digits.
  std::vector<Measurement>& points = run.points;
  if (points.size() < 2) return;
  const double step = points[1].x - points[0].x;
  const auto gap = [&](const Measurement& point, double before) {
    return fault_at(run, point,
                    fmt::format("x goes from {} to {}, which leaves a gap or a repeat. "
                                "--cumulative needs every term of the sum, once. A row with an "
                                "empty y, or a label spelled another way, leaves a gap too.",
                                before, point.x));
  };
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (step == 0 || std::abs(points[i].x - points[i - 1].x - step) > kRounding * step) {
      throw gap(points[i], points[i - 1].x);
    }
    points[i].y += points[i - 1].y;
    if (!std::isfinite(points[i].y)) throw fault_at(run, points[i], "the sum overflows.");
  }
  if (points[0].x > step * (1 + kRounding)) throw gap(points[0], 0);
}

/// The side of 1 on which most x lie. Where they straddle 1, the majority must be large, or y must
/// fall that way, as an error does. The runs are sorted.
bool limit_is_zero(const MeasuredGroup& group) {
  constexpr double kClearMajority = 4;
  double below = 0;
  double above = 0;
  double rising = 0;
  for (const MeasuredRun& run : group.runs) {
    const auto zeros = std::ranges::equal_range(run.points, 0.0, {}, &Measurement::x);
    const auto ones = std::ranges::equal_range(run.points, 1.0, {}, &Measurement::x);
    below += static_cast<double>(ones.begin() - zeros.end());
    above += static_cast<double>(run.points.end() - ones.end());
    if (!run.points.empty()) rising += run.points.back().y > run.points.front().y ? 1 : -1;
  }
  if (above == 0 || below > above * (rising > 0 ? 1 : kClearMajority)) return true;
  if (below == 0 || above > below * (rising < 0 ? 1 : kClearMajority)) return false;
  throw BadInput{fmt::format(
      "{}: x lies on both sides of 1, so the limit could be at either end. Give --toward zero or "
      "--toward infinity.",
      group.runs.front().file)};
}

/// The run's points are in the window, and ordered toward the limit.
RunCurve curve_of(const MeasuredRun& run, const RateOptions& options, PreparedRuns& prepared) {
  RunCurve curve;
  curve.reserve(run.points.size());
  double twins = 1;
  for (const Measurement& point : run.points) {
    if (point.x < 0) {
      throw fault_at(
          run, point,
          fmt::format("x is {}, which has no logarithm. --from leaves rows out.", point.x));
    }
    const double t = prepared.toward_zero ? -std::log(point.x) : std::log(point.x);
    if (point.x == 0 || (options.log_power != 0 && t <= 0)) {
      ++prepared.leading_zeros;
      continue;
    }
    const double y = options.log_power == 0 ? point.y : point.y / std::pow(t, options.log_power);
    if (!std::isfinite(y)) throw fault_at(run, point, "y overflows when --log-power divides it.");
    if (!curve.empty() && curve.back().t == t) {
      ++prepared.repeats;
      curve.back().y = std::lerp(curve.back().y, y, 1 / ++twins);
    } else {
      twins = 1;
      curve.push_back({t, y});
    }
  }
  return curve;
}

/// The first row of a run, past its leading ones, whose y has no logarithm.
struct NotPositive {
  double x;
  BadInput fault;
};

std::optional<NotPositive> first_not_positive(const MeasuredRun& run, const RateOptions& options) {
  const auto positive = [](const Measurement& point) { return point.x > 0 && point.y > 0; };
  const auto start = std::ranges::find_if(run.points, positive);
  if (start == run.points.end()) {
    if (run.points.empty() || run.points.back().y >= 0) return std::nullopt;
    return NotPositive{run.points.front().x,
                       fault_at(run, run.points.front(),
                                "y is never positive, and a power law needs positive values.")};
  }
  const auto point = std::find_if(start, run.points.end(),
                                  [](const Measurement& p) { return p.x > 0 && p.y <= 0; });
  if (point == run.points.end()) return std::nullopt;
  return NotPositive{
      point->x,
      fault_at(run, *point,
               fmt::format("{} is {} at x = {}, and a power law needs a positive mean. "
                           "--from and --to leave rows out.",
                           options.cumulative ? "the sum of y" : "y", point->y, point->x))};
}

MeanCurve undivided_mean(std::vector<RunCurve> curves, double log_power) {
  for (RunCurve& curve : curves) {
    for (RunPoint& point : curve) point.y *= std::pow(point.t, log_power);
  }
  return mean_curve(curves);
}

void count_rows(const std::vector<RunCurve>& curves, PreparedRuns& prepared) {
  const MeanCurve& mean = prepared.mean;
  for (const RunCurve& curve : curves) {
    const auto up_to = [&curve](double t) {
      return std::ranges::upper_bound(curve, t, {}, &RunPoint::t);
    };
    const auto first = std::ranges::lower_bound(curve, mean.first, {}, &RunPoint::t);
    const std::int64_t used = mean.t.empty() ? 0 : up_to(mean.last) - first;
    const std::int64_t leading =
        mean.not_positive_at ? up_to(*mean.not_positive_at) - curve.begin() : 0;
    prepared.points += used;
    prepared.leading_zeros += leading;
    prepared.unshared += std::ssize(curve) - used - leading;
  }
}

}  // namespace

double PreparedRuns::x_at(double t) const { return std::exp(toward_zero ? -t : t); }

PreparedRuns prepare(MeasuredGroup group, const RateOptions& options) {
  PreparedRuns prepared{.empty_cells = group.empty_cells};
  for (MeasuredRun& run : group.runs) {
    sort_by_x(run);
    if (options.cumulative) accumulate(run);
  }
  prepared.toward_zero =
      options.toward_zero ? *options.toward_zero : !options.cumulative && limit_is_zero(group);

  std::vector<RunCurve> curves;
  std::vector<NotPositive> dips;
  for (MeasuredRun& run : group.runs) {
    prepared.outside_window +=
        static_cast<std::int64_t>(std::erase_if(run.points, [&](const Measurement& p) {
          return p.x < options.from.value_or(p.x) || p.x > options.to.value_or(p.x);
        }));
    if (prepared.toward_zero) std::ranges::reverse(run.points);
    RunCurve curve = curve_of(run, options, prepared);
    if (auto dip = first_not_positive(run, options)) dips.push_back(std::move(*dip));
    run.points = std::vector<Measurement>();
    if (curve.size() >= kLeastPointsOfASlope) curves.push_back(std::move(curve));
  }
  prepared.mean = mean_curve(curves);

  // A run may dip to zero where the others hold the mean up.
  const std::optional<double> end = prepared.mean.not_positive_at;
  for (const NotPositive& dip : dips) {
    const double t = prepared.toward_zero ? -std::log(dip.x) : std::log(dip.x);
    if (curves.empty() || (end && t <= *end)) throw dip.fault;
  }
  count_rows(curves, prepared);
  if (options.log_power != 0)
    prepared.undivided = undivided_mean(std::move(curves), options.log_power);
  prepared.short_runs = std::ssize(group.runs) - std::ssize(prepared.mean.influences);
  return prepared;
}

}  // namespace lemmata::data
