#include "lemmata/stats/exponent.hpp"

#include <algorithm>
#include <cmath>

#include "lemmata/stats/settled_table.hpp"

namespace lemmata {
namespace {

constexpr std::size_t kLeastPointsOfALateWindow = 6;
constexpr std::size_t kRunsForASpread = 3;

std::vector<LogCurve> tails(std::span<const LogCurve> runs, double from, std::size_t least) {
  std::vector<LogCurve> result;
  for (const LogCurve& run : runs) {
    LogCurve tail(std::ranges::lower_bound(run, from, {}, &LogPoint::x), run.end());
    if (tail.size() >= least) result.push_back(std::move(tail));
  }
  return result;
}

bool contains(const Estimate& interval, double value) {
  return interval.low <= value && value <= interval.high;
}

/// A later window must not look better than a wider one merely by seeing less.
void inherit(const WindowSlope& wider, WindowSlope& later) {
  // Its whole change spans as much of x as the wider window's late change.
  if (!later.bent && contains(later.whole_change, wider.late_change)) later.drift = wider.drift;
  if (!later.bent && later.drift != 0) later.late_change = wider.late_change / 2;
  if (later.runs < std::min(wider.runs, kRunsForASpread)) {
    later.slope.low = std::min(later.slope.low, wider.slope.low);
    later.slope.high = std::max(later.slope.high, wider.slope.high);
  }
}

double width(const WindowSlope& window) {
  return window.slope.high - window.slope.low + std::abs(window.drift);
}

WindowSlope best_window(std::span<const LogCurve> runs, double error_level) {
  const LogRange range(runs);
  std::vector<WindowSlope> windows{window_slope(runs, error_level)};
  for (const double share : {0.501, 0.251}) {  // A point on the edge belongs to the window.
    // A single short run has no other way to leave its burn-in behind.
    const bool first_of_one = runs.size() == 1 && windows.size() == 1;
    const std::vector<LogCurve> late =
        tails(runs, range.last - share * range.length(),
              first_of_one ? kLeastPointsOfASlope : kLeastPointsOfALateWindow);
    if (late.empty()) break;
    WindowSlope window = window_slope(late, error_level);
    // So few points cannot show where a bend leads.
    if (window.bent && late.front().size() < kLeastPointsOfALateWindow) break;
    inherit(windows.back(), window);
    windows.push_back(window);
  }

  WindowSlope best = windows.back();
  for (auto wider = windows.rbegin() + 1; wider != windows.rend(); ++wider) {
    const bool contradicted = std::any_of(windows.rbegin(), wider, [&](const WindowSlope& later) {
      return later.bent || !contains(later.slope, wider->slope.value);
    });
    if (contradicted) break;
    wider->later_slope = std::prev(wider)->slope.value;
    if (width(*wider) < width(best)) best = *wider;
  }
  return best;
}

/// The slope of dy/d(log x) over the last half, if every run rises throughout it and has enough
/// points. For y = x^p + c it is p, whatever the first terms of a sum made c.
std::optional<Estimate> exponent_of_increments(std::span<const LogCurve> runs, double error_level) {
  constexpr std::size_t kLeastPoints = 12;
  const LogRange range(runs);
  std::vector<LogCurve> increments;
  for (const LogCurve& tail :
       tails(runs, range.last - range.length() / 2, kLeastPointsOfALateWindow)) {
    if (tail.size() < kLeastPoints) return std::nullopt;
    LogCurve& steps = increments.emplace_back(local_slopes(tail));
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (steps[i].y <= 0) return std::nullopt;
      steps[i].y = std::log(steps[i].y) + (tail[i].y + tail[i + 1].y) / 2;
    }
  }
  if (increments.empty()) return std::nullopt;
  const Estimate slope = straight_slope(increments, error_level);
  // A sum that converges has exponent 0.
  return Estimate{std::max(0.0, slope.value), std::max(0.0, slope.low), std::max(0.0, slope.high)};
}

/// A regression takes the bend of a few points for noise. So if every local slope of every run
/// moves one way, the last two changes give the drift, as a geometric series. Noise can do that to
/// four or five points, so the series always ends.
double one_way_drift(std::span<const LogCurve> runs) {
  constexpr double kMostRatio = 0.9;
  double drift = 0;
  for (const LogCurve& run : runs) {
    const LogCurve slopes = local_slopes(run);
    const std::size_t count = slopes.size();
    const double last = slopes[count - 1].y - slopes[count - 2].y;
    if (std::abs(last) <= kLeastChange || last * drift < 0) return 0;
    for (std::size_t i = 1; i < count; ++i) {
      if ((slopes[i].y - slopes[i - 1].y) * last <= 0) return 0;
    }
    const double ratio = std::min(last / (slopes[count - 2].y - slopes[count - 3].y), kMostRatio);
    const double rest = last * kDriftSafety * ratio / (1 - ratio);
    if (std::abs(rest) > std::abs(drift)) drift = rest;
  }
  return drift;
}

}  // namespace

WindowSlope exponent(std::span<const LogCurve> runs, double error_level) {
  if (const std::optional<WindowSlope> smooth = smooth_slope(runs, error_level)) return *smooth;
  if (runs.size() == 1) {
    if (const std::optional<WindowSlope> settled = settled_slope(runs.front(), error_level))
      return *settled;
  }
  WindowSlope best = best_window(runs, error_level);
  if (best.drift == 0) best.drift = one_way_drift(runs);
  best.of_increments = exponent_of_increments(runs, error_level);
  constexpr double kMostWidth = 0.4;  // Of a precise interval.
  if (best.of_increments && best.of_increments->high - best.of_increments->low < kMostWidth) {
    const double target = best.of_increments->value;
    const double beyond = target - std::clamp(target, best.slope.low, best.slope.high);
    if (std::abs(beyond) > std::max(std::abs(best.drift), kLeastChange)) best.drift = beyond;
  }
  return best;
}

Estimate limit_of(const WindowSlope& window) {
  return {window.slope.value, window.slope.low + std::min(0.0, window.drift),
          window.slope.high + std::max(0.0, window.drift)};
}

}  // namespace lemmata
