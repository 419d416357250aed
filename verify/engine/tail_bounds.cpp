#include "lemmata/engine/tail_bounds.hpp"

#include <fmt/format.h>

#include "lemmata/engine/band.hpp"
#include "lemmata/engine/run/share.hpp"
#include "lemmata/numeric/scalar.hpp"
#include "lemmata/stats/binomial.hpp"

namespace lemmata {
namespace {

using Runs = std::vector<std::vector<double>>;

Runs make_runs(const TailBounds& definition, Tier tier, int count, const Context& context) {
  return share(context, count, [&](std::size_t run) {
    Stream stream = context.stream.fork(run);
    std::vector<double> ratios = definition.ratios(tier, stream);
    if (ratios.size() != definition.bounds.size())
      throw std::invalid_argument("a run must give one ratio for each bound");
    if (std::ranges::any_of(ratios, [](double ratio) { return !std::isfinite(ratio); })) {
      throw std::domain_error("a measurement is not finite");
    }
    return ratios;
  });
}

Outcome judge(const TailBounds::Bound& bound, const std::vector<double>& sorted,
              double error_level) {
  const auto failures = sorted.end() - std::ranges::upper_bound(sorted, 1.0);
  const Estimate estimate = binomial_interval(failures, std::ssize(sorted), error_level);
  const Band band{0, bound.failure};
  Outcome outcome{
      .verdict = band.judge(estimate),
      .evidence = Evidence::kStatistical,
      .reason = band.explain(fmt::format("The share of runs that break {}", bound.name), estimate),
      .tightness = max(0.0, sorted.back())};
  outcome.figures = {{"tightness_" + bound.name, *outcome.tightness}};
  if (sorted.back() > 0 && sorted.back() < 0.5) {
    outcome.reason += fmt::format(" That bound is {:.3g} times the most that any run reached.",
                                  1 / sorted.back());
  }
  return outcome;
}

Series quantiles(const std::string& label, const std::vector<double>& sorted) {
  constexpr std::size_t kIntervals = 40;
  Series series{label, Series::Style::kCurve};
  for (std::size_t i = 0; i <= kIntervals; ++i) {
    series.points.push_back(
        {static_cast<double>(i) / kIntervals, sorted[i * (sorted.size() - 1) / kIntervals]});
  }
  return series;
}

void compare_tiers(const TailBounds& definition, const Runs& fast, const Runs& reference,
                   Outcome& outcome) {
  for (std::size_t run = 0; run < reference.size(); ++run) {
    for (std::size_t i = 0; i < definition.bounds.size(); ++i) {
      const double gap =
          abs(fast.at(run)[i] - reference[run][i]) / max(1.0, abs(reference[run][i]));
      outcome.tier_gap = max(outcome.tier_gap.value_or(0), gap);
      outcome.ulps = *outcome.tier_gap / std::numeric_limits<double>::epsilon();
      if (gap <= definition.roundings * unit_roundoff<double>()) continue;
      outcome.fault = fmt::format("The tiers disagree on {}: {} in double and {} in the reference.",
                                  definition.bounds[i].name, fast[run][i], reference[run][i]);
    }
  }
}

Outcome run_tail_bounds(const TailBounds& definition, const Context& context) {
  const Runs runs = make_runs(definition, Tier::kFast, definition.runs.at(context.effort), context);
  if (runs.empty()) throw std::invalid_argument("a tail bound needs at least one run");
  std::vector<Outcome> parts;
  Plot plot{"measured over bound", {"share of runs"}, {"ratio", true}};
  for (std::size_t i = 0; i < definition.bounds.size(); ++i) {
    std::vector<double> sorted(runs.size());
    std::ranges::transform(runs, sorted.begin(),
                           [i](const std::vector<double>& run) { return run[i]; });
    std::ranges::sort(sorted);
    parts.push_back(judge(definition.bounds[i], sorted,
                          kErrorLevel / static_cast<double>(definition.bounds.size())));
    plot.series.push_back(quantiles(definition.bounds[i].name, sorted));
    plot.y.logarithmic &= sorted.back() > 0;
  }
  plot.series.push_back({"bound", Series::Style::kPredicted, {{0, 1}, {1, 1}}});

  // The tightest comes first, so that it gives the reason.
  std::ranges::stable_sort(parts, std::greater(), &Outcome::tightness);
  Outcome outcome = conjoin(parts);
  outcome.plots = {plot};
  outcome.cases = {std::ssize(runs),
                   context.verdict_only ? 0 : definition.reference_runs.at(context.effort)};
  const Runs reference =
      make_runs(definition, Tier::kReference, static_cast<int>(outcome.cases.reference), context);
  compare_tiers(definition, runs, reference, outcome);
  return outcome;
}

}  // namespace

Check tail_bounds(TailBounds definition) {
  const auto run = [definition](const Context& context) {
    return run_tail_bounds(definition, context);
  };
  return {.name = std::move(definition.name),
          .method = std::move(definition.method),
          .run = run,
          .statistical = true};
}

}  // namespace lemmata
