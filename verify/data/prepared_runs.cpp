#include "lemmata/data/prepared_runs.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/stats/exponent.hpp"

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

/// As the steps of a convergence study do, even if the first is above 1.
bool runs_down_below_one(const MeasuredRun& run) {
  return std::ranges::is_sorted(run.points, std::greater(), &Measurement::x) &&
         (run.points.empty() || (run.points.back().x > 0 && run.points.back().x < 1));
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

/// The run's points are in the window, and ordered toward the limit.
LogCurve logarithms(const MeasuredRun& run, const RateOptions& options, PreparedRuns& prepared) {
  LogCurve curve;
  curve.reserve(run.points.size());
  for (const Measurement& point : run.points) {
    if (point.x < 0) {
      throw fault_at(
          run, point,
          fmt::format("x is {}, which has no logarithm. --from leaves rows out.", point.x));
    }
    const double x = prepared.direction * std::log(point.x);
    const bool before_start = (curve.empty() && point.y <= 0) || (options.log_power != 0 && x <= 0);
    if (point.x == 0 || before_start) {
      ++prepared.leading_zeros;
      continue;
    }
    if (point.y <= 0) {
      throw fault_at(run, point,
                     fmt::format("{} is {} at x = {}, and a power law needs positive values. "
                                 "--from and --to leave rows out.",
                                 options.cumulative ? "the sum of y" : "y", point.y, point.x));
    }
    const double log_factor = options.log_power == 0 ? 0 : options.log_power * std::log(x);
    if (!curve.empty() && curve.back().x == x) ++prepared.repeats;
    curve.push_back({x, prepared.direction * (std::log(point.y) - log_factor)});
  }
  if (curve.empty() && !run.points.empty() && run.points.back().y < 0) {
    throw fault_at(run, run.points.front(),
                   "y is never positive, and a power law needs positive values.");
  }
  return curve;
}

}  // namespace

PreparedRuns prepare(MeasuredGroup group, const RateOptions& options) {
  PreparedRuns prepared{.empty_cells = group.empty_cells};
  double largest_x = 0;
  const bool refined = std::ranges::all_of(group.runs, runs_down_below_one);
  for (MeasuredRun& run : group.runs) {
    sort_by_x(run);
    if (options.cumulative) accumulate(run);
    if (!run.points.empty()) largest_x = std::max(largest_x, run.points.back().x);
    prepared.outside_window +=
        static_cast<std::int64_t>(std::erase_if(run.points, [&](const Measurement& p) {
          return p.x < options.from.value_or(p.x) || p.x > options.to.value_or(p.x);
        }));
  }
  if (options.toward_zero.value_or((largest_x <= 1 || refined) && !options.cumulative))
    prepared.direction = -1;

  std::vector<LogCurve> curves;
  std::vector<std::string> labels;
  for (MeasuredRun& run : group.runs) {
    if (prepared.direction < 0) std::ranges::reverse(run.points);
    LogCurve curve = logarithms(run, options, prepared);
    run.points = std::vector<Measurement>();
    if (curve.empty()) continue;
    curves.push_back(std::move(curve));
    labels.push_back(run.label);
  }
  if (!curves.empty()) {
    const LogRange range(curves);
    for (std::size_t i = 0; i < curves.size(); ++i) {
      LogCurve means = binned(curves[i], range, kExponentBins);
      if (means.size() < kLeastPointsOfASlope) continue;
      prepared.points += std::ssize(curves[i]);
      prepared.curves.push_back(std::move(means));
      prepared.labels.push_back(labels[i]);
    }
  }
  prepared.short_runs = std::ssize(group.runs) - std::ssize(prepared.curves);
  return prepared;
}

}  // namespace lemmata::data
