#include "lemmata/stats/student_mixture.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include <boost/math/tools/toms748_solve.hpp>

namespace lemmata {

double StudentMixture::cdf(double value) const {
  double sum = 0;
  for (const auto& [weight, centre, scale, freedom] : parts) {
    const double t = (value - centre) / scale;
    const double normal =
        (8 * freedom + 1) / (8 * freedom + 3) * std::sqrt(freedom * std::log1p(t * t / freedom));
    sum += weight * std::erfc(-std::copysign(normal, t) / std::numbers::sqrt2) / 2;
  }
  return sum;
}

double StudentMixture::quantile(double probability) const {
  constexpr double kAccuracy = 1e-3;  // Of the scale of the heaviest part.
  const Part& heaviest = *std::ranges::max_element(parts, {}, &Part::weight);
  const auto excess = [&](double value) { return cdf(value) - probability; };
  const double side = excess(heaviest.centre) < 0 ? 1 : -1;
  double near = heaviest.centre;
  double step = 2 * side * heaviest.scale;
  while (side * excess(near + step) < 0) {
    near += step;
    step *= 4;
  }
  std::uintmax_t most_steps = 50;
  const auto [low, high] = boost::math::tools::toms748_solve(
      excess, std::min(near, near + step), std::max(near, near + step),
      [&](double a, double b) { return b - a < kAccuracy * heaviest.scale; }, most_steps);
  return (low + high) / 2;
}

}  // namespace lemmata
