#include "lemmata/engine/mean.hpp"

#include <cmath>
#include <stdexcept>

#include <fmt/format.h>

#include "lemmata/engine/run/share.hpp"
#include "lemmata/stats/binomial.hpp"
#include "lemmata/stats/mean_bound.hpp"

namespace lemmata {
namespace {

using IntervalRule = Estimate (*)(const std::vector<double>& values, double error_level);

Estimate by_student(const std::vector<double>& values, double error_level) {
  return estimate_mean(values, error_level).likely;
}

Estimate by_binomial(const std::vector<double>& values, double error_level) {
  const auto hits = std::ranges::count(values, 1);
  if (values.empty() || hits + std::ranges::count(values, 0) != std::ssize(values))
    throw std::invalid_argument("a probability needs runs, each of which gives 0 or 1");
  return binomial_interval(hits, std::ssize(values), error_level);
}

/// Runs that all agree say nothing of an outcome too rare to be drawn, which may carry the mean.
Outcome judge(const Band& band, const Estimate& estimate, const std::string& subject) {
  Outcome outcome{.verdict = band.judge(estimate),
                  .evidence = Evidence::kStatistical,
                  .reason = band.explain(subject, estimate)};
  if (outcome.verdict == Verdict::kRefuted && estimate.low == estimate.high) {
    outcome.verdict = Verdict::kInconclusive;
    outcome.reason += " But every run gave that value, so a rare outcome may have been missed.";
  }
  if (outcome.verdict == Verdict::kInconclusive && std::isinf(estimate.high)) {
    outcome.reason = fmt::format(
        "{} is {:.4g}, but a few runs carry the variance, so no interval can be trusted. More "
        "runs, or a measurement with lighter tails, may settle it.",
        subject, estimate.value);
  }
  return outcome;
}

Outcome run_mean(const Mean& definition, IntervalRule interval, const Context& context) {
  const auto runs = static_cast<std::size_t>(definition.runs.at(context.effort));
  const double error_level = kErrorLevel / static_cast<double>(definition.points.size());
  Series measured{"measured, with its interval", Series::Style::kMeasured};
  Series lower{"least predicted", Series::Style::kPredicted};
  Series upper{"most predicted", Series::Style::kPredicted};
  std::vector<std::pair<double, Outcome>> by_slack;
  for (const double point : definition.points) {
    const Stream of_point = context.stream.fork(by_slack.size());
    const std::vector<double> values = share(context, runs, [&](std::size_t run) {
      Stream stream = of_point.fork(run);
      const double value = definition.measure(point, stream);
      if (!std::isfinite(value)) throw std::domain_error("a measurement is not finite");
      return value;
    });
    const Estimate estimate = interval(values, error_level);
    const Band band = definition.predicted(point);
    const std::string subject =
        fmt::format("At {} = {} the {}", definition.point_label, point, definition.value_label);
    Outcome part = judge(band, estimate, subject);
    part.figures = {{fmt::format("at_{}", point), estimate.value}};
    const bool has_interval = std::isfinite(estimate.high);
    by_slack.emplace_back(has_interval ? band.slack(estimate) : -HUGE_VAL, std::move(part));
    measured.points.push_back(has_interval
                                  ? Point{point, estimate.value, estimate.low, estimate.high}
                                  : Point{point, estimate.value});
    if (std::isfinite(band.low)) lower.points.push_back({point, band.low});
    if (std::isfinite(band.high)) upper.points.push_back({point, band.high});
  }

  // The closest call comes first, so that it gives the reason.
  std::ranges::stable_sort(by_slack, {}, &std::pair<double, Outcome>::first);
  std::vector<Outcome> parts;
  parts.reserve(by_slack.size());
  for (auto& [slack, part] : by_slack) parts.push_back(std::move(part));
  Outcome outcome = conjoin(parts);
  (definition.tier == Tier::kFast ? outcome.cases.fast : outcome.cases.reference) =
      static_cast<std::int64_t>(runs * parts.size());
  outcome.plots = {{definition.value_label,
                    {definition.point_label},
                    {definition.value_label},
                    {measured, lower, upper}}};
  return outcome;
}

Check check_of(Mean definition, IntervalRule interval) {
  const auto run = [definition, interval](const Context& context) {
    return run_mean(definition, interval, context);
  };
  return {.name = std::move(definition.name),
          .method = std::move(definition.method),
          .run = run,
          .statistical = true};
}

}  // namespace

Check mean(Mean definition) { return check_of(std::move(definition), by_student); }

Check probability(Mean definition) { return check_of(std::move(definition), by_binomial); }

}  // namespace lemmata
