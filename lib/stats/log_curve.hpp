#pragma once

#include <span>
#include <vector>

namespace lemmata {

/// A point on log–log axes.
struct LogPoint {
  double x;
  double y;
};

/// One run, with x rising toward the limit of interest.
using LogCurve = std::vector<LogPoint>;

/// The range of x over all the runs, which are not empty.
struct LogRange {
  double first;
  double last;

  explicit LogRange(std::span<const LogCurve> runs);
  [[nodiscard]] double length() const { return last - first; }
};

/// The means of the points in each of `bins` equal parts of `range` that has any. Points on a line
/// stay on it, and every decade then weighs the same however densely it was logged.
LogCurve binned(const LogCurve& curve, const LogRange& range, int bins);

/// The slope between each two neighbours, at the x midway between them.
LogCurve local_slopes(const LogCurve& curve);

}  // namespace lemmata
