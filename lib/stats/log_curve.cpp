#include "lemmata/stats/log_curve.hpp"

#include <algorithm>

namespace lemmata {

LogRange::LogRange(std::span<const LogCurve> runs)
    : first(runs.front().front().x), last(runs.front().back().x) {
  for (const LogCurve& run : runs) {
    first = std::min(first, run.front().x);
    last = std::max(last, run.back().x);
  }
}

LogCurve binned(const LogCurve& curve, const LogRange& range, int bins) {
  const double scale = range.length() > 0 ? bins / range.length() : 0;
  const auto bin_of = [&](const LogPoint& point) {
    return std::min(bins - 1, static_cast<int>((point.x - range.first) * scale));
  };
  LogCurve means;
  for (auto point = curve.begin(); point != curve.end();) {
    const auto first = point;
    const int bin = bin_of(*first);
    LogPoint offset{0, 0};
    for (; point != curve.end() && bin_of(*point) == bin; ++point) {
      offset.x += point->x - first->x;
      offset.y += point->y - first->y;
    }
    const auto count = static_cast<double>(point - first);
    means.push_back({first->x + offset.x / count, first->y + offset.y / count});
  }
  return means;
}

LogCurve local_slopes(const LogCurve& curve) {
  LogCurve slopes;
  for (std::size_t i = 1; i < curve.size(); ++i) {
    const LogPoint& a = curve[i - 1];
    const LogPoint& b = curve[i];
    slopes.push_back({(a.x + b.x) / 2, (b.y - a.y) / (b.x - a.x)});
  }
  return slopes;
}

}  // namespace lemmata
