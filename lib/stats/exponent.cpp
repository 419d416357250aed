#include "lemmata/stats/exponent.hpp"

#include <algorithm>
#include <cmath>

namespace lemmata {
namespace {

constexpr std::size_t kLeastPointsOfALateWindow = 6;
constexpr std::size_t kRunsForASpread = 3;

std::vector<LogCurve> tails(std::span<const LogCurve> runs, double from) {
  std::vector<LogCurve> result;
  for (const LogCurve& run : runs) {
    LogCurve tail(std::ranges::lower_bound(run, from, {}, &LogPoint::x), run.end());
    if (tail.size() >= kLeastPointsOfALateWindow) result.push_back(std::move(tail));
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

}  // namespace

WindowSlope exponent(std::span<const LogCurve> runs, double error_level) {
  if (const std::optional<WindowSlope> smooth = smooth_slope(runs, error_level)) return *smooth;

  const LogRange range(runs);
  std::vector<WindowSlope> windows{window_slope(runs, error_level)};
  for (const double share : {0.501, 0.251}) {  // A point on the edge belongs to the window.
    const std::vector<LogCurve> late = tails(runs, range.last - share * range.length());
    if (late.empty()) break;
    WindowSlope window = window_slope(late, error_level);
    inherit(windows.back(), window);
    windows.push_back(window);
  }

  WindowSlope best = windows.back();
  for (auto wider = windows.rbegin() + 1; wider != windows.rend(); ++wider) {
    const bool contradicted = std::any_of(windows.rbegin(), wider, [&](const WindowSlope& later) {
      return later.bent || !contains(later.slope, wider->slope.value);
    });
    if (contradicted) break;
    if (width(*wider) < width(best)) best = *wider;
  }
  return best;
}

Estimate limit_of(const WindowSlope& window) {
  return {window.slope.value, window.slope.low + std::min(0.0, window.drift),
          window.slope.high + std::max(0.0, window.drift)};
}

}  // namespace lemmata
