#include "lemmata/engine/mean.hpp"

#include <cmath>

#include <fmt/format.h>

namespace lemmata {
namespace {

Outcome run_mean(const Mean& definition, const Context& context) {
  const auto runs = static_cast<std::size_t>(definition.runs.at(context.effort));
  const double error_level = kErrorLevel / static_cast<double>(definition.points.size());
  Series measured{"mean, with its interval", Series::Style::kMeasured};
  Series lower{"least predicted", Series::Style::kPredicted};
  Series upper{"most predicted", Series::Style::kPredicted};
  std::vector<std::pair<double, Outcome>> by_slack;
  for (const double point : definition.points) {
    const Stream of_point = context.stream.fork(by_slack.size());
    const std::vector<double> values = context.map(runs, [&](std::size_t run) {
      Stream stream = of_point.fork(run);
      const double value = definition.measure(point, stream);
      if (!std::isfinite(value)) throw std::domain_error("a measurement is not finite");
      return value;
    });
    const Estimate estimate = mean_interval(sample_mean(values), error_level);
    const Band band = definition.predicted(point);
    const std::string subject = fmt::format("At {} = {} the mean {}", definition.point_label, point,
                                            definition.value_label);
    by_slack.emplace_back(band.slack(estimate),
                          Outcome{.verdict = band.judge(estimate),
                                  .evidence = Evidence::kStatistical,
                                  .reason = band.explain(subject, estimate),
                                  .cases = {.fast = static_cast<std::int64_t>(runs)}});
    measured.points.push_back({point, estimate.value, estimate.low, estimate.high});
    if (std::isfinite(band.low)) lower.points.push_back({point, band.low});
    if (std::isfinite(band.high)) upper.points.push_back({point, band.high});
  }

  // The closest call comes first, so that it gives the reason.
  std::ranges::stable_sort(by_slack, {}, &std::pair<double, Outcome>::first);
  std::vector<Outcome> parts;
  parts.reserve(by_slack.size());
  for (auto& [slack, part] : by_slack) parts.push_back(std::move(part));
  Outcome outcome = conjoin(parts);
  outcome.plots = {{definition.value_label,
                    {definition.point_label},
                    {definition.value_label},
                    {measured, lower, upper}}};
  return outcome;
}

}  // namespace

Check mean(Mean definition) {
  const auto run = [definition](const Context& context) { return run_mean(definition, context); };
  return {.name = std::move(definition.name),
          .method = std::move(definition.method),
          .run = run,
          .statistical = true};
}

}  // namespace lemmata
