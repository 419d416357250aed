#include <span>

#include <fmt/format.h>

#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/cdcpg/lcq_printed.hpp"
#include "lemmata/catalogue/cdcpg/lcq_runs.hpp"
#include "lemmata/engine/mean.hpp"
#include "lemmata/engine/run/share.hpp"

namespace lemmata::cdcpg {
namespace {

constexpr PerEffort<int> kSeeds{5, 5, 12};

double median(std::vector<double> values) {
  std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
  return values[values.size() / 2];
}

template <class Measure>
std::vector<double> each(const std::vector<LcqRun>& runs, const Measure& measure) {
  std::vector<double> values(runs.size());
  std::ranges::transform(runs, values.begin(), measure);
  return values;
}

Series curve_of(const char* name, const std::vector<LcqRun>& runs,
                std::vector<double> LcqRun::*quantity) {
  Series curve{name, Series::Style::kCurve};
  for (std::size_t k = 0; k < runs.front().returns.size(); k += 2) {
    const auto at_k = [&](const LcqRun& run) { return (run.*quantity)[k]; };
    curve.points.push_back(spread(static_cast<double>(k), each(runs, at_k)));
  }
  return curve;
}

/// The median of the first iteration that makes 90% of the improvement to `goal`.
std::string iterations_to(double goal, const std::vector<LcqRun>& runs) {
  const double first = median(each(runs, [goal](const LcqRun& run) {
    const double wanted = std::lerp(run.returns.front(), goal, 0.9);
    const auto reached = std::ranges::find_if(run.returns, [&](double x) { return x >= wanted; });
    return reached == run.returns.end() ? HUGE_VAL
                                        : static_cast<double>(reached - run.returns.begin());
  }));
  return std::isinf(first) ? "never" : fmt::format("{}", first);
}

Outcome judge_row(const PrintedMethod& printed, const std::vector<LcqRun>& runs) {
  return judge_mean(fmt::format("The final return of {}", printed.name), final_returns(runs),
                    Band::around(printed.value, 2 * printed.deviation), kTableThree.size());
}

Outcome compare_methods(const Context& context) {
  const double reference = reference_return();
  const double last = Schedule().iterations;
  Plot returns{"Figure 1", {"iteration"}, {"return"}, {level("reference", reference, 0, last)}};
  Plot gains{"Figure 2", {"iteration"}, {"agent 0's gain"}, {level("Riccati", -0.35, 0, last)}};
  Series printed_finals{"printed", Series::Style::kMeasured};
  Series finals{"measured", Series::Style::kMeasured};
  ReportTable table{"Table III",
                    {"Method", "Printed return (std)", "Measured", "Printed gain", "Measured",
                     "Printed k₀.₉", "Measured", "To 90% of its own improvement"}};
  std::vector<Outcome> parts;
  std::vector<Figure> figures;
  // In one loop, so that the other methods run beside the attention critic, which is far slower.
  const auto seeds = static_cast<std::size_t>(kSeeds.at(context.effort));
  const std::vector<LcqRun> all = share(context, kTableThree.size() * seeds, [&](std::size_t i) {
    return run_lcq({kTableThree.at(i / seeds).learner}, context.stream.fork(i % seeds));
  });
  for (const PrintedMethod& printed : kTableThree) {
    const auto own = std::span(all).subspan(parts.size() * seeds, seeds);
    const std::vector<LcqRun> runs(own.begin(), own.end());
    parts.push_back(judge_row(printed, runs));
    const Point ours = spread(static_cast<double>(parts.size()), final_returns(runs));
    returns.series.push_back(curve_of(printed.name, runs, &LcqRun::returns));
    gains.series.push_back(curve_of(printed.name, runs, &LcqRun::first_gains));
    printed_finals.points.push_back(printed.at(ours.x));
    finals.points.push_back(ours);
    const double gain = sample_mean(each(runs, std::mem_fn(&LcqRun::mean_gain))).mean;
    table.rows.push_back({fmt::format("{}. {}", ours.x, printed.name),
                          mean_and_deviation(printed.at(0), 3), mean_and_deviation(ours, 4),
                          fmt::format("{:.3f}", printed.gain), fmt::format("{:.3f}", gain),
                          std::to_string(printed.iterations), iterations_to(reference, runs),
                          iterations_to(ours.y, runs)});
    if (printed.learner != Learner::kQuadratic) continue;
    figures = {{"cdcpg_return", ours.y},
               {"sigma_min_median", median(runs.front().sigmas)},
               {"sigma_min_median_printed", 0.41}};
  }
  Outcome outcome = conjoin(parts);
  outcome.figures = figures;
  outcome.tables = {table};
  outcome.plots = {returns,
                   gains,
                   {"Figure 3",
                    {"method, as numbered in Table III"},
                    {"final return"},
                    {finals, printed_finals, level("reference", reference, 1, 5)}}};
  return outcome;
}

Outcome independent_matches_cdcpg(const Context& context) {
  PrintedMethod row = kTableThree.front();
  row.name = "IPG";
  return judge_row(row, run_seeds({Learner::kIndependent}, kSeeds.at(context.effort), context));
}

Check ends_above(std::string name, const LcqMethod& method, double least, PerEffort<int> runs) {
  return mean(
      {.name = std::move(name),
       .method = "The exact return of the last iterate, at the paper's budget.",
       .point_label = "K",
       .value_label = "final return",
       .points = {static_cast<double>(method.schedule.iterations)},
       .measure = [method](double,
                           Stream& stream) { return run_lcq(method, stream).returns.back(); },
       .predicted =
           [least](double) {
             return Band{least, HUGE_VAL};
           },
       .runs = runs});
}

}  // namespace

Claim lcq_comparison() {
  const std::string method = "Five seeds of each method at the paper's budget, scored exactly.";
  return {
      .id = "cdcpg/lcq-comparison",
      .title = "CDCPG and its four baselines end at the printed returns",
      .source = "CDCPG, Figures 1 to 3 and Table III",
      .basis = Basis::kReplication,
      .statement =
          "On LCQ, each method's mean return after 200 iterations is within two printed standard "
          "deviations of Table III. The paper does not give the baselines' critics. Ours follow "
          "their own papers, and all five methods have the same samples, steps and projection, "
          "and subtract a baseline that does not depend on the agent's action.",
      .hypotheses =
          "Nine agents on a path at γ = 0.95, with the dynamics and costs of Section VII.",
      .expect = Expect::kOpen,
      .least_effort = Effort::kStandard,
      .checks = {{.method = method, .run = compare_methods, .statistical = true},
                 short_lcq_runs_agree({Learner::kQuadratic, Learner::kCentralized,
                                       Learner::kConsensus, Learner::kAttention,
                                       Learner::kIndependent})},
      .control = {"Independent learners end at the return printed for CDCPG.",
                  {{.method = method, .run = independent_matches_cdcpg, .statistical = true}}},
      .finding =
          "With our settings CDCPG ends at a return of {cdcpg_return:4}, where Table III prints "
          "−2.728 ± 0.018.",
      .gates = {{.figure = "cdcpg_return", .absolute = 0.005}},
  };
}

Claim lcq_learning() {
  return {
      .id = "cdcpg/lcq-learning",
      .title = "With a baseline, CDCPG comes close to the best local policy",
      .source = "CDCPG, Algorithm 1 and section VII",
      .basis = Basis::kDerived,
      .statement =
          "On LCQ, where no control returns −3.017 and the best diagonal gains found return "
          "−2.7954, CDCPG at the paper's budget ends at a mean of −2.797 or better with the "
          "quadratic critic, and −2.82 or better with 50 random features and a constant one. Both "
          "subtract a baseline, which Algorithm 1 as printed does not.",
      .hypotheses =
          "Nine agents on a path at γ = 0.95, with the dynamics and costs of Section VII.",
      .least_effort = Effort::kStandard,
      .checks = {ends_above("quadratic", {}, -2.797, {8, 8, 24}),
                 ends_above("rff", {Learner::kRandomFeatures}, -2.82, {16, 16, 48}),
                 short_lcq_runs_agree({Learner::kQuadratic, Learner::kRandomFeatures})},
      .control = {"Agents that share no critics also end at −2.797 or better.",
                  {ends_above("independent", {Learner::kIndependent}, -2.797, {8, 8, 24})}}};
}

}  // namespace lemmata::cdcpg
