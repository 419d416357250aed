#include "lemmata/reports/page/scale.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace lemmata {
namespace {

constexpr double kMostIntervals = 6;

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

std::vector<double> multiples(double step, double low, double high) {
  std::vector<double> values;
  const double first = std::ceil(low / step);
  for (int i = 0; (first + i) * step <= high; ++i) values.push_back((first + i) * step + 0.0);
  return values;
}

}  // namespace

Scale::Scale(const std::vector<double>& values, bool logarithmic, double from, double to)
    : logarithmic_(logarithmic), from_(from), to_(to) {
  std::vector<double> positions;
  for (const double value : values) {
    if (shows(value)) positions.push_back(position(value));
  }
  if (positions.empty()) return;
  const auto [least, greatest] = std::ranges::minmax(positions);
  const double size = std::max(std::abs(least), std::abs(greatest));
  const double span = greatest - least;
  const double flat_margin = logarithmic || size == 0 ? 0.5 : size / 10;
  const double margin =
      span > 1e-5 * std::max(size, logarithmic ? 1.0 : 0.0) ? span / 20 : flat_margin;
  low_ = least - margin;
  high_ = greatest + margin;
}

bool Scale::shows(double value) const {
  return std::abs(value) < 1e300 && (!logarithmic_ || value > 1e-300);
}

double Scale::position(double value) const {
  return logarithmic_ ? std::log10(std::max(value, 1e-300)) : value;
}

double Scale::pixel(double value) const {
  return std::lerp(from_, to_, std::clamp((position(value) - low_) / (high_ - low_), 0.0, 1.0));
}

std::vector<Scale::Tick> Scale::ticks() const {
  std::vector<double> values;
  if (!logarithmic_ || high_ - low_ < 1) {
    const double low = logarithmic_ ? std::pow(10.0, low_) : low_;
    const double high = logarithmic_ ? std::pow(10.0, high_) : high_;
    values = multiples(round_step((high - low) / kMostIntervals), low, high);
  } else if (high_ - low_ < 2.5) {
    for (const double exponent : multiples(1, low_ - 1, high_)) {
      for (const double factor : {1, 2, 5}) values.push_back(factor * std::pow(10.0, exponent));
    }
    std::erase_if(values, [this](double v) { return position(v) < low_ || position(v) > high_; });
  } else {
    const double step = std::max(1.0, round_step((high_ - low_) / kMostIntervals));
    values = multiples(step, low_, high_);
    for (double& value : values) value = std::pow(10.0, value);
  }
  std::vector<Tick> result;
  result.reserve(values.size());
  for (const double value : values) result.push_back({value, fmt::format("{:.6g}", value)});
  return result;
}

}  // namespace lemmata
