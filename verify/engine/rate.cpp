#include "lemmata/engine/rate.hpp"

#include <numeric>

#include <fmt/format.h>

#include "lemmata/engine/run/share.hpp"
#include "lemmata/engine/slope_verdict.hpp"
#include "lemmata/numeric/scalar.hpp"

namespace lemmata {
namespace {

constexpr std::size_t kFirstRound = 8;
/// A variant is dropped once it trails the leader by this many standard errors of the difference.
constexpr double kClearLead = 3.5;

struct Worst {
  SampleMean sample;
  std::int64_t runs_made = 0;
};

Worst worst_mean(const Rate& definition, const Rate::Level& level, const Context& context) {
  std::vector<int> racing(definition.variants);
  std::iota(racing.begin(), racing.end(), 0);
  std::vector<std::vector<double>> runs(racing.size());
  const auto wanted = static_cast<std::size_t>(level.runs);
  Worst worst;
  for (std::size_t done = 0; done < wanted;) {
    const std::size_t more =
        racing.size() == 1 ? wanted - done : min(max(done / 2, kFirstRound), wanted - done);
    const auto values = share(context, racing.size() * more, [&](std::size_t i) {
      Stream stream = context.stream.fork(level.size).fork(racing[i / more]).fork(done + i % more);
      return definition.measure(level.size, racing[i / more], stream);
    });
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (!std::isfinite(values[i])) throw std::domain_error("a measurement is not finite");
      runs[racing[i / more]].push_back(values[i]);
    }
    done += more;
    worst.runs_made += static_cast<std::int64_t>(values.size());

    if (done == 1) return {{.mean = std::ranges::max(values), .runs = 1}, worst.runs_made};
    const auto mean_of = [&runs](int variant) { return sample_mean(runs[variant]).mean; };
    worst.sample = sample_mean(runs[*std::ranges::max_element(racing, {}, mean_of)]);
    std::erase_if(racing, [&](int variant) {
      const SampleMean own = sample_mean(runs[variant]);
      return worst.sample.mean - own.mean >
             kClearLead * std::hypot(worst.sample.standard_error, own.standard_error);
    });
  }
  return worst;
}

/// The means beside the predicted power and its tolerance, drawn through their centre.
Plot rate_plot(const Rate& definition, double tolerance, const std::vector<double>& sizes,
               const std::vector<SampleMean>& means) {
  Series measured{"mean, with 95% interval", Series::Style::kMeasured};
  double log_constant = 0;
  double log_centre = 0;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const double centre = means[i].mean;
    const Estimate mean =
        means[i].runs > 1 ? mean_interval(means[i], 0.05) : Estimate{centre, centre, centre};
    measured.points.push_back({sizes[i], mean.value, mean.low, mean.high});
    log_centre += log(sizes[i]) / static_cast<double>(sizes.size());
    log_constant +=
        (log(mean.value) - definition.exponent * log(sizes[i])) / static_cast<double>(sizes.size());
  }
  Series predicted{fmt::format("slope {} ± {}", definition.exponent, tolerance),
                   Series::Style::kPredicted};
  for (const double size : {sizes.front(), exp(log_centre), sizes.back()}) {
    const double value = exp(log_constant) * pow(size, definition.exponent);
    const double spread = exp(tolerance * abs(log(size) - log_centre));
    predicted.points.push_back({size, value, value / spread, value * spread});
  }
  return {definition.value_label,
          {definition.size_label, true},
          {definition.value_label, true},
          {measured, predicted}};
}

/// Without a standard error at every size, the means are judged as one curve, by the model of
/// `lemmata rate`.
void judge_curve(const std::vector<double>& sizes, const std::vector<SampleMean>& means,
                 const Band& band, const std::string& subject, Outcome& outcome) {
  RunCurve run;
  for (std::size_t i = 0; i < sizes.size(); ++i) run.push_back({log(sizes[i]), means[i].mean});
  std::ranges::sort(run, {}, &RunPoint::t);
  const bool usable =
      std::ranges::min(sizes) > 0 && std::ranges::adjacent_find(run, {}, &RunPoint::t) == run.end();
  const MeanCurve curve = usable ? mean_curve({&run, 1}) : MeanCurve();
  if (!curve.shows_a_slope() || curve.not_positive_at) {
    outcome.verdict = Verdict::kInconclusive;
    outcome.reason = fmt::format(
        "With one run, a slope needs positive values at {} or more distinct positive sizes, well "
        "apart, that vary by a factor of 4 or more.",
        kLeastPointsOfASlope);
    return;
  }
  const SlopeForecast fit = forecast_slope(curve, false);
  outcome.verdict = verdict_on(fit, band);
  const Estimate& slope = outcome.verdict == Verdict::kSupported ? fit.likely : fit.possible;
  outcome.reason = band.explain(subject, slope);
  outcome.slope = {slope, band.slack(slope)};
}

Outcome run_rate(const Rate& definition, const Context& context) {
  const Rate::Design& design = definition.design.at(context.effort);
  std::vector<Worst> worst(design.levels.size());
  for_each_part(worst.size(), [&](std::size_t i) {
    worst[i] = worst_mean(definition, design.levels[i], context);
  });
  std::vector<double> sizes;
  std::vector<SampleMean> means;
  Outcome outcome{.evidence = Evidence::kStatistical};
  for (std::size_t i = 0; i < worst.size(); ++i) {
    sizes.push_back(design.levels[i].size);
    means.push_back(worst[i].sample);
    (definition.tier == Tier::kFast ? outcome.cases.fast : outcome.cases.reference) +=
        worst[i].runs_made;
  }

  const Band band = Band::around(definition.exponent, design.tolerance);
  if (sizes.empty()) throw std::invalid_argument("a rate needs at least one level");
  const std::string subject = fmt::format("For {} from {} to {} the slope", definition.size_label,
                                          sizes.front(), sizes.back());
  if (std::ranges::count(means, std::size_t{1}, &SampleMean::runs) > 0) {
    judge_curve(sizes, means, band, subject, outcome);
  } else {
    const Estimate slope = log_log_slope(sizes, means, kErrorLevel);
    outcome.verdict = band.judge(slope);
    outcome.reason = band.explain(subject, slope);
    outcome.slope = {slope, band.slack(slope)};
  }
  outcome.plots = {rate_plot(definition, design.tolerance, sizes, means)};
  return outcome;
}

}  // namespace

Check rate(Rate definition) {
  const auto run = [definition](const Context& context) { return run_rate(definition, context); };
  return {.name = std::move(definition.name),
          .method = std::move(definition.method),
          .run = run,
          .statistical = true};
}

std::vector<Rate::Level> levels(const std::vector<int>& sizes, int runs) {
  std::vector<Rate::Level> result;
  result.reserve(sizes.size());
  for (const int size : sizes) result.push_back({size, runs});
  return result;
}

}  // namespace lemmata
