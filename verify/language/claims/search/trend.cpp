#include "lemmata/language/claims/search/trend.hpp"

#include <algorithm>
#include <cmath>

namespace lemmata::language {
namespace {

/// A margin is (high − low)/(high + low). This is 1 − low/high, which is linear in the low side.
double slack_of(double margin) { return 2 * margin / (1 + margin); }

}  // namespace

bool would_change_sign(const std::array<double, 4>& margins, double x, double end) {
  const auto slack = [&margins](int i) { return slack_of(margins[i]); };
  const std::array drops{slack(0) - slack(1), slack(1) - slack(2), slack(2) - slack(3)};
  if (!(slack(3) > 0 && std::ranges::all_of(drops, [](double drop) { return drop > 1e-12; })))
    return false;
  const auto [ratio, other_ratio] = std::minmax({drops[1] / drops[0], drops[2] / drops[1]});
  // Rounding errors, and margins that pass from one formula to another, have no steady trend.
  if (other_ratio > 1.2 * ratio) return false;
  const double doublings = std::log2(end / x);
  const double level = std::log2(x);
  // If the drops fall off like level^(−α), their sum is finite for α > 1.
  const double alpha = std::log(ratio) / std::log((level - 1.5) / (level - 0.5));
  const double unsteadiness = other_ratio - ratio;
  if (ratio > 1 || (ratio < 0.8 && unsteadiness < 0.02)) {
    const double rest = drops[2] * ratio * (1 - std::pow(ratio, doublings)) / (1 - ratio);
    return rest > slack(3) * (ratio > 1 ? 1 : 1.02 + 4 * unsteadiness / (1 - ratio));
  }
  double steps = alpha < 1.2 ? doublings : std::min(doublings, level / (alpha - 1) - 0.5);
  // Drops that fall off ever faster add up to less than a geometric series.
  if (ratio < 0.9 && drops[2] / drops[1] == ratio) steps = std::min(steps, ratio / (1 - ratio));
  return drops[2] * steps > 2 * slack(3);
}

bool would_fall_below_zero(const std::array<double, 3>& margins, double x, double end) {
  const double slack = slack_of(margins[2]);
  const double first = slack_of(margins[0]) - slack_of(margins[1]);
  double drop = slack_of(margins[1]) - slack;
  if (!(slack > 1e-3 && std::min(first, drop) > slack / 100)) return false;
  const double ratio = std::min(drop / first, 2.0);
  const double doublings = std::min(std::log2(end / x), 64.0);
  double rest = 0;
  for (int i = 0; i < doublings; ++i) {
    drop *= ratio;
    rest += drop * std::min(doublings - i, 1.0);
  }
  return rest > 1.25 * slack;
}

}  // namespace lemmata::language
