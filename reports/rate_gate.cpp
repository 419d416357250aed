#include "lemmata/reports/rate_gate.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include <fmt/format.h>

#include "lemmata/reports/gates.hpp"

namespace lemmata {
namespace {

template <class Value>
const Value* value_of(const ClaimResult& claim, std::string_view name) {
  const Figure* figure = find_figure(claim.figures, name);
  return figure != nullptr ? std::get_if<Value>(&figure->value) : nullptr;
}

std::optional<double> gate_of(const ClaimResult& claim, std::string_view name) {
  const auto gate = std::ranges::find(claim.gates, name, &Gate::figure);
  return gate != claim.gates.end() ? std::optional(gate->absolute) : std::nullopt;
}

/// The wider of the two gates, up to a multiple of the baseline's: data that have become far
/// noisier must not hide a change.
double allowance(const ClaimResult& old, const ClaimResult& now, std::string_view name,
                 double most_widening) {
  const double before = gate_of(old, name).value_or(0);
  return std::max(before, std::min(gate_of(now, name).value_or(0), most_widening * before));
}

/// Points (log x, log y), with x rising.
using Curve = std::vector<std::pair<double, double>>;

/// Empty if the claim has none.
Curve curve_of(const ClaimResult& claim, std::string_view heights = kCurveY) {
  const auto* x = value_of<std::vector<double>>(claim, kCurveX);
  const auto* y = value_of<std::vector<double>>(claim, heights);
  Curve curve;
  if (x == nullptr || y == nullptr || x->size() != y->size()) return curve;
  for (std::size_t i = 0; i < x->size(); ++i) {
    if (std::isfinite((*x)[i] + (*y)[i])) curve.emplace_back((*x)[i], (*y)[i]);
  }
  std::ranges::sort(curve);
  return curve;
}

/// The baseline's curve and the new one, neither empty, and the range of log x that they share. If
/// they share none, `low` is above `high`.
struct CurvePair {
  Curve before;
  Curve after;
  double low;
  double high;
  double end;  ///< The one of those that is nearer the limit.
};

std::optional<CurvePair> curves_of(const ClaimResult& old, const ClaimResult& now) {
  const Curve before = curve_of(old);
  const Curve after = curve_of(now);
  if (before.empty() || after.empty()) return std::nullopt;
  const double low = std::max(before.front().first, after.front().first);
  const double high = std::min(before.back().first, after.back().first);
  const auto& order = *value_of<std::vector<double>>(now, kCurveX);
  return CurvePair{before, after, low, high, order.front() < order.back() ? high : low};
}

/// Interpolated, or continued at `slope` beyond the ends.
double height(const Curve& curve, double slope, double x) {
  const auto next = std::ranges::lower_bound(curve, x, {}, &Curve::value_type::first);
  if (next == curve.begin() || next == curve.end()) {
    const auto [end_x, end_y] = next == curve.begin() ? curve.front() : curve.back();
    return end_y + slope * (x - end_x);
  }
  const auto [x0, y0] = next[-1];
  return std::lerp(y0, next->second, (x - x0) / (next->first - x0));
}

/// The curves are compared over the half of their common range that is nearer the limit. If they
/// share none, they are continued into the gap, and the doubt about their slopes is allowed for.
std::optional<std::string> size_breach(const ClaimResult& old, const ClaimResult& now,
                                       const CurvePair& curves, double slope_allowance) {
  constexpr int kSamples = 8;
  constexpr double kMostWidening = 1.5;
  const auto& [before, after, low, high, end] = curves;
  double shift = 0;
  for (int i = 0; i < kSamples; ++i) {
    const double x = std::lerp((low + high) / 2, end, i / (kSamples - 1.0));
    shift += (height(after, *value_of<double>(now, "slope"), x) -
              height(before, *value_of<double>(old, "slope"), x)) /
             kSamples;
  }
  const double allowed =
      allowance(old, now, kCurveY, kMostWidening) + std::max(0.0, low - high) * slope_allowance;
  if (std::abs(shift) <= allowed) return std::nullopt;
  return fmt::format(
      "Near x = {:.3g} the values are {:.4g} times as {} as they were, where a factor of {:.3g} is "
      "allowed.",
      std::pow(10, end), rounded(std::pow(10, std::abs(shift)), 2), shift > 0 ? "large" : "small",
      std::pow(10, allowed));
}

/// How far the rise of the curve between two x may be off, in decades. A baseline that was saved
/// without that figure has only its gate on the slope to tell.
double rise_doubt(const ClaimResult& claim, double from, double to) {
  const Curve doubts = curve_of(claim, kRiseDoubt);
  if (doubts.empty()) return gate_of(claim, "slope").value_or(0) * std::abs(to - from);
  return height(doubts, 0, from) + height(doubts, 0, to);
}

/// Compares the measured rise of y over the later half of the common range. The fitted slope cannot
/// serve: the model takes a late turn for doubt, and hardly moves.
std::optional<std::string> ending_breach(const ClaimResult& old, const ClaimResult& now,
                                         const CurvePair& curves) {
  constexpr double kLeastFactor = 1.4;
  const bool several_runs = gate_of(old, kOverallSlope) && gate_of(now, kOverallSlope);
  if (!several_runs || curves.low >= curves.high) return std::nullopt;
  const double end = curves.end;
  const double middle = (curves.low + curves.high) / 2;
  const auto rise = [&](const Curve& curve) {
    return height(curve, 0, end) - height(curve, 0, middle);
  };
  const double allowed = std::hypot(std::log10(kLeastFactor),
                                    rise_doubt(old, middle, end) + rise_doubt(now, middle, end));
  if (std::abs(rise(curves.after) - rise(curves.before)) <= allowed) return std::nullopt;
  return fmt::format(
      "From x = {:.4g} to {:.4g} the mean is multiplied by {:.3g}. In the baseline it was by "
      "{:.3g}, and the two may differ by a factor of {:.3g}.",
      std::pow(10, middle), std::pow(10, end), std::pow(10, rise(curves.after)),
      std::pow(10, rise(curves.before)), std::pow(10, allowed));
}

/// A verdict on data that end well before the baseline's is a weaker claim, as when runs crash.
std::optional<std::string> reach_breach(const ClaimResult& old, const ClaimResult& now) {
  constexpr double kMostDecadesLost = 0.5;
  const auto& before = *value_of<std::vector<double>>(old, kCurveX);
  const double end = value_of<std::vector<double>>(now, kCurveX)->back();
  const double lost = before.front() < before.back() ? before.back() - end : end - before.back();
  if (lost <= kMostDecadesLost) return std::nullopt;
  return fmt::format(
      "The curve ended near x = {:.3g}, and now ends near {:.3g}, so the verdict says less about "
      "the limit. Runs may have stopped early.",
      std::pow(10, before.back()), std::pow(10, end));
}

std::optional<std::string> slope_breach(const ClaimResult& old, const ClaimResult& now,
                                        std::string_view name, double allowed) {
  const auto* before = value_of<double>(old, name);
  const auto* after = value_of<double>(now, name);
  if (before == nullptr || after == nullptr || std::abs(*after - *before) <= allowed)
    return std::nullopt;
  return fmt::format("The figure {} is {:#.4g}, outside its band of {:.4g} ± {:.3g}.", name, *after,
                     *before, allowed);
}

/// A curve that bends has another overall slope on another range.
bool have_one_range(const Curve& before, const Curve& after) {
  constexpr double kSlack = 0.05;
  return std::abs(after.front().first - before.front().first) +
             std::abs(after.back().first - before.back().first) <=
         kSlack * (before.back().first - before.front().first);
}

}  // namespace

bool is_measured_rate(const ClaimResult& claim) {
  return gate_of(claim, kCurveY) && value_of<double>(claim, "slope") != nullptr;
}

bool are_measured_rates(const ClaimResult& old, const ClaimResult& now) {
  return is_measured_rate(now) && gate_of(old, "slope") &&
         value_of<double>(old, "slope") != nullptr;
}

std::vector<std::string> rate_breaches(const ClaimResult& old, const ClaimResult& now) {
  constexpr double kMostWidening = 4;
  const double allowed = allowance(old, now, "slope", kMostWidening);
  std::optional<std::string> moved = slope_breach(old, now, "slope", allowed);
  const std::optional<CurvePair> curves = curves_of(old, now);
  if (!moved && curves && have_one_range(curves->before, curves->after)) {
    // Both gates measure the same noise, each from few runs, so they are pooled.
    const double own = gate_of(old, kOverallSlope).value_or(0);
    const double pooled =
        std::hypot(own, std::min(gate_of(now, kOverallSlope).value_or(0), kMostWidening * own));
    moved = slope_breach(old, now, kOverallSlope, pooled / std::numbers::sqrt2);
  }
  if (!moved && curves) moved = ending_breach(old, now, *curves);
  std::vector<std::string> breaches;
  if (moved) breaches.push_back(std::move(*moved));
  if (!curves) return breaches;
  if (auto breach = size_breach(old, now, *curves, allowed)) breaches.push_back(std::move(*breach));
  if (auto breach = reach_breach(old, now)) breaches.push_back(std::move(*breach));
  return breaches;
}

}  // namespace lemmata
