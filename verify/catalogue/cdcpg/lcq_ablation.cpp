#include <fmt/format.h>

#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/cdcpg/lcq_printed.hpp"
#include "lemmata/catalogue/cdcpg/lcq_runs.hpp"

namespace lemmata::cdcpg {
namespace {

constexpr PerEffort<int> kAblationSeeds{7, 7, 14};
/// At λ = 1 the seeds lie hundreds of times as far apart.
constexpr PerEffort<int> kSeedsWhenBroken{20, 20, 40};
/// A fifth of the printed fall at λ = 1.
constexpr Band kNoChange{-0.05, 0.05};

using Returns = std::vector<double>;

Returns returns_at(const PrintedAblation& setting, const Context& context) {
  const LcqMethod method{.critic = {.kappa = setting.kappa, .lambda = setting.lambda},
                         .schedule = {.iterations = 150}};
  const PerEffort<int>& seeds = setting.lambda < 1 ? kAblationSeeds : kSeedsWhenBroken;
  return final_returns(run_seeds(method, seeds.at(context.effort), context));
}

template <class Combine>
Returns seed_by_seed(Returns first, const Returns& second, const Combine& combine) {
  std::ranges::transform(first, second, first.begin(), combine);
  return first;
}

/// Runs one sweep, and draws it into `exhibits`.
std::vector<Returns> run_sweep(const std::array<PrintedAblation, 4>& sweep, const Axis& axis,
                               const Context& context, Outcome& exhibits) {
  std::vector<Returns> returns;
  Series printed{"printed", Series::Style::kMeasured};
  Series measured{"measured", Series::Style::kMeasured};
  ReportTable table{
      "Table IV: the sweep of " + axis.label,
      {axis.label, "Printed return (std)", "Printed gap", "Measured return (std)", "Measured gap"}};
  const double reference = reference_return();
  const auto gap = [&](double value) {
    return fmt::format("{:.2f}%", 100 * (1 - value / reference));
  };
  for (const PrintedAblation& setting : sweep) {
    const double x = axis.logarithmic ? setting.lambda : setting.kappa;
    const Point ours = spread(x, returns.emplace_back(returns_at(setting, context)));
    printed.points.push_back(setting.at(x));
    measured.points.push_back(ours);
    table.rows.push_back({fmt::format("{}", x), mean_and_deviation(setting.at(x), 3),
                          gap(setting.value), mean_and_deviation(ours, 4), gap(ours.y)});
    exhibits.figures.push_back({fmt::format("return_at_{}", x), ours.y});
  }
  const Series line = level("reference", reference, printed.points[0].x, printed.points[3].x);
  exhibits.plots = {{"Figure 6", axis, {"final return"}, {measured, printed, line}}};
  exhibits.tables = {table};
  return returns;
}

Outcome judge_hop(std::size_t kappa, const Returns& wider, const Returns& narrower,
                  const Band& band) {
  const auto ratio = [best = reference_return()](double x, double y) {
    return (best - x) / (best - y);
  };
  return judge_mean(fmt::format("The gap at κ = {} over that at κ = {}", kappa, kappa - 1),
                    seed_by_seed(wider, narrower, ratio), band, 3);
}

Outcome gap_halves(const Context& context) {
  Outcome exhibits{.verdict = Verdict::kProved};
  const std::vector<Returns> returns = run_sweep(kRadiusSweep, {"κ"}, context, exhibits);
  std::vector<Outcome> parts{exhibits};
  for (std::size_t kappa = 1; kappa < returns.size(); ++kappa) {
    parts.push_back(judge_hop(kappa, returns[kappa], returns[kappa - 1], Band::around(0.5, 0.2)));
  }
  return conjoin(parts);
}

Outcome flat_then_breaks(const Context& context) {
  Outcome exhibits{.verdict = Verdict::kProved};
  const std::vector<Returns> returns = run_sweep(kShiftSweep, {"λ", true}, context, exhibits);
  const auto is_flat = [&](std::size_t k) {
    return judge_mean(
        fmt::format("The change in return from λ = 1e-4 to {}", kShiftSweep[k].lambda),
        seed_by_seed(returns[k], returns[1], std::minus()), kNoChange, 3);
  };
  return conjoin({exhibits, judge_mean("The return at λ = 1", returns[3], {-HUGE_VAL, -2.85}, 3),
                  is_flat(0), is_flat(2)});
}

Outcome first_hop_is_idle(const Context& context) {
  return judge_hop(1, returns_at(kRadiusSweep[1], context), returns_at(kRadiusSweep[0], context),
                   Band::around(1, 0.01));
}

}  // namespace

Claim lcq_ablation() {
  const std::string method = "Exact returns after 150 iterations, compared seed by seed.";
  return {
      .id = "cdcpg/lcq-ablation",
      .title = "Each hop of the critic halves the gap, and learning breaks at λ = 1",
      .source = "CDCPG, Figure 6 and Table IV",
      .basis = Basis::kReplication,
      .statement =
          "On LCQ with the quadratic critic, each step from κ = 0 to 3 multiplies the gap to the "
          "reference return by 0.5 ± 0.2. At κ = 3 the return moves by under 0.05 from λ = 1e-6 "
          "to 1e-2, and falls below −2.85 at λ = 1.",
      .hypotheses =
          "Nine agents on a path at γ = 0.95, with the dynamics and costs of Section VII.",
      .expect = Expect::kOpen,
      .least_effort = Effort::kStandard,
      .checks = {{.name = "radius", .method = method, .run = gap_halves, .statistical = true},
                 {.name = "shift", .method = method, .run = flat_then_breaks, .statistical = true},
                 short_lcq_runs_agree({Learner::kQuadratic})},
      .control = {"The step from κ = 0 to 1 leaves the gap within 1% of what it was.",
                  {{.method = method, .run = first_hop_is_idle, .statistical = true}}},
      .finding =
          "With our settings the return is {radius.return_at_1:4} at one hop and "
          "{radius.return_at_3:4} at three, where Table IV has each hop halve the gap.",
      .gates = {{.figure = "radius.return_at_1", .absolute = 0.005}},
  };
}

}  // namespace lemmata::cdcpg
