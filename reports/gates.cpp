#include "lemmata/reports/gates.hpp"

#include <cmath>
#include <cstdlib>
#include <limits>
#include <optional>

#include <fmt/format.h>

#include "lemmata/reports/rate_gate.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata {
namespace {

double allowance(const Gate& gate, double value) {
  return gate.absolute + gate.relative * std::abs(value);
}

/// None for text.
std::vector<double> numbers_of(const Figure& figure) {
  if (const auto* value = std::get_if<double>(&figure.value)) return {*value};
  const auto* list = std::get_if<std::vector<double>>(&figure.value);
  return list != nullptr ? *list : std::vector<double>();
}

/// Where the baseline has text or no finite number, there is no band to leave.
std::optional<std::string> breach(const Gate& gate, const Figure& old, const Figure* now) {
  if (now == nullptr)
    return fmt::format("The figure {} was {}, and has vanished.", old.name, figure_text(old));
  const std::vector<double> before = numbers_of(old);
  const std::vector<double> after = numbers_of(*now);
  if (!before.empty() && before.size() != after.size()) {
    return fmt::format("The figure {} was {}, and is now {}.", old.name, figure_text(old),
                       figure_text(*now));
  }
  for (std::size_t i = 0; i < before.size(); ++i) {
    const double width = allowance(gate, before[i]);
    if (!std::isfinite(before[i]) || std::abs(after[i] - before[i]) <= width) continue;
    return fmt::format("The figure {}{} is {:.10g}, outside its band of {:.10g} ± {:.3g}.",
                       old.name, before.size() > 1 ? fmt::format("[{}]", i) : "", after[i],
                       before[i], width);
  }
  return std::nullopt;
}

/// An infinite end is stored as text.
double end_of(const std::vector<Figure>& figures, const std::string& name) {
  const Figure* figure = find_figure(figures, name);
  if (figure == nullptr) return NAN;
  if (const auto* value = std::get_if<double>(&figure->value)) return *value;
  return std::strtod(figure_text(*figure).c_str(), nullptr);
}

}  // namespace

const Figure* find_figure(const std::vector<Figure>& figures, std::string_view name) {
  // From the back, since of two with one name it is the last that is stored.
  const auto found = std::ranges::find(figures.rbegin(), figures.rend(), name, &Figure::name);
  return found == figures.rend() ? nullptr : &*found;
}

std::vector<std::string> gate_breaches(const ClaimResult& old, const ClaimResult& now) {
  if (are_measured_rates(old, now)) return rate_breaches(old, now);
  std::vector<Gate> gates = old.gates;
  for (const Gate& gate : now.gates) {
    if (std::ranges::count(gates, gate.figure, &Gate::figure) == 0) gates.push_back(gate);
  }
  std::vector<std::string> breaches;
  for (const Gate& gate : gates) {
    const Figure* before = find_figure(old.figures, gate.figure);
    if (before == nullptr) continue;
    if (auto found = breach(gate, *before, find_figure(now.figures, gate.figure)))
      breaches.push_back(std::move(*found));
  }
  return breaches;
}

std::vector<Regression> moved_enclosures(const Results& old, const Results& now) {
  constexpr std::string_view kLow = "_low";
  std::vector<Regression> moved;
  for (const Figure& figure : old.figures) {
    if (!figure.name.ends_with(kLow) || figure.name.find('.') != std::string::npos) continue;
    const std::string name = figure.name.substr(0, figure.name.size() - kLow.size());
    const auto ends = [&](const Results& results) {
      return std::pair(end_of(results.figures, figure.name),
                       end_of(results.figures, name + "_high"));
    };
    const auto [old_low, old_high] = ends(old);
    const auto [low, high] = ends(now);
    if (low <= old_high && old_low <= high) continue;
    moved.push_back({name, fmt::format("It was in [{}, {}], and is now in [{}, {}].", old_low,
                                       old_high, low, high)});
  }
  return moved;
}

double rounded(double value, int digits) {
  return std::strtod(fmt::format("{:.{}g}", value, digits).c_str(), nullptr);
}

std::vector<Figure> gated_figures(const ClaimResult& claim) {
  std::vector<Figure> figures;
  for (const Gate& gate : claim.gates) {
    const Figure* figure = find_figure(claim.figures, gate.figure);
    if (figure == nullptr) continue;
    for (const char* name : {kCurveX, kRiseDoubt}) {
      const Figure* companion = gate.figure == kCurveY ? find_figure(claim.figures, name) : nullptr;
      if (companion != nullptr) figures.push_back(*companion);
    }
    auto* value = std::get_if<double>(&figures.emplace_back(*figure).value);
    if (value == nullptr || !std::isfinite(*value)) continue;
    int digits = 3;
    while (std::abs(rounded(*value, digits) - *value) > allowance(gate, *value) / 100 &&
           digits < std::numeric_limits<double>::max_digits10)
      ++digits;
    *value = rounded(*value, digits);
  }
  return figures;
}

}  // namespace lemmata
