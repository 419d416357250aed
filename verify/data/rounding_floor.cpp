#include "lemmata/data/rounding_floor.hpp"

#include <algorithm>
#include <cmath>

namespace lemmata::data {
namespace {

constexpr double kHighestFloor = 1e-6;
constexpr double kLeastFallBefore = 1000;
constexpr double kMostFallAfter = 10;
constexpr double kStall = 0.85;  // Of the slope before.

double slope_between(LogPoint a, LogPoint b) { return (b.y - a.y) / (b.x - a.x); }

/// Whether two neighbouring slopes agree with each other and nearly with the whole, as those of a
/// power do. Noise has no such stretch, and a dip in it is no floor.
bool is_steady(const LogCurve& curve) {
  constexpr double kCloseness = 0.05;
  const double whole = slope_between(curve.front(), curve.back());
  const LogCurve slopes = local_slopes(curve);
  return std::ranges::adjacent_find(slopes, [whole](LogPoint a, LogPoint b) {
           return std::abs(a.y / b.y - 1) < kCloseness && std::abs(a.y / whole - 1) < 0.5;
         }) != slopes.end();
}

/// Here y is log y, whichever way x goes.
std::optional<double> floor_of(const LogCurve& curve) {
  const double chord = slope_between(curve.front(), curve.back());
  const auto knee =
      std::ranges::min_element(curve, {}, [chord](LogPoint p) { return p.y - chord * p.x; });
  if (knee + 1 == curve.end() || knee->y > std::log(kHighestFloor) ||
      curve.front().y - knee->y < std::log(kLeastFallBefore) ||
      knee->y - curve.back().y > std::log(kMostFallAfter)) {
    return std::nullopt;
  }
  const bool stalls =
      slope_between(*knee, curve.back()) > kStall * slope_between(curve.front(), *knee);
  return stalls && is_steady({curve.begin(), knee + 1}) ? std::optional(knee->x) : std::nullopt;
}

}  // namespace

std::optional<double> rounding_floor(const PreparedRuns& runs) {
  std::optional<double> earliest;
  for (LogCurve curve : runs.curves) {
    for (LogPoint& point : curve) point.y *= runs.direction;
    if (const std::optional<double> x = floor_of(curve))
      earliest = std::min(*x, earliest.value_or(*x));
  }
  return earliest;
}

}  // namespace lemmata::data
