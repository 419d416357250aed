#include "lemmata/scenarios/teams.hpp"

#include <fmt/format.h>

#include "lemmata/numeric/precision.hpp"

namespace lemmata {

using coopts::SyncRule;

double number_or(const Settings& settings, const std::string& name, double automatic,
                 double theory) {
  if (settings.text(name) == "auto") return automatic;
  return settings.text(name) == "theory" ? theory : settings.number(name);
}

SyncRule rule_of(const std::string& kind, const Settings& settings, double preferred_gamma) {
  if (kind == "constant") return SyncRule::every(settings.integer("sync_period"));
  if (kind == "exponential") return SyncRule::exponential(settings.number("sync_base"));
  if (kind == "never") return SyncRule::never();
  return SyncRule::determinant(number_or(settings, "sync_gamma", preferred_gamma, preferred_gamma));
}

void warn_of_other_rules(const SyncRule& rule, const Settings& settings,
                         const ScenarioContext& context) {
  using Kind = SyncRule::Kind;
  context.warn_unless(rule.kind == Kind::kDeterminant, settings, {"sync_gamma"},
                      "sync = determinant");
  context.warn_unless(rule.kind == Kind::kConstant, settings, {"sync_period"}, "sync = constant");
  context.warn_unless(rule.kind == Kind::kExponential, settings, {"sync_base"},
                      "sync = exponential");
}

std::vector<double> recorded_episodes(int episodes, int seeds, const Settings& settings) {
  constexpr double kMostCurvePoints = 2e7;
  const int points = std::min(episodes, settings.integer("curve_points"));
  if (1.0 * seeds * points > kMostCurvePoints) {
    throw BadInput(
        fmt::format("seeds × curve_points is over the limit of {:.0f}.", kMostCurvePoints));
  }
  std::vector<double> steps(points);
  for (std::int64_t i = 0; i < points; ++i) {
    const std::int64_t episode = (i + 1) * episodes / points;
    steps[i] = static_cast<double>(episode);
  }
  return steps;
}

double scalar_bytes(Tier tier) { return tier == Tier::kFast ? 8 : 64 + working_bits() / 8.0; }

void require_room(double bytes, std::string_view culprits) {
  constexpr double kMostBytes = 4e9;
  if (bytes <= kMostBytes) return;
  throw BadInput(
      fmt::format("one seed would need about {:.0f} GB, and the limit is {:.0f} GB. Lower {}.",
                  bytes / 1e9, kMostBytes / 1e9, culprits));
}

}  // namespace lemmata
