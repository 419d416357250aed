#include "lemmata/data/rate_plots.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace lemmata::data {
namespace {

std::vector<double> claimed_exponents(const RateOptions& options) {
  std::vector<double> exponents;
  for (const std::optional<double>& claimed : {options.at_least, options.equals, options.at_most}) {
    if (claimed) exponents.push_back(*claimed);
  }
  return exponents;
}

std::string label_of(const MeanCurve& mean) {
  return mean.influences.size() > 1 ? "mean, with two standard errors" : "measured";
}

Plot data_plot(const PreparedRuns& runs, const RateOptions& options) {
  const MeanCurve& mean = runs.mean;
  Plot plot{.title = "The data", .x = {x_label(options), true}, .y = {y_label(options), true}};
  if (options.log_power != 0) plot.y.label += fmt::format(" / |log x|^{}", options.log_power);
  const auto add = [&](double t, double log_y, double radius) {
    const Point point{runs.x_at(t), std::exp(log_y), std::exp(log_y - radius),
                      std::exp(log_y + radius)};
    if (std::isnormal(point.low) && std::isnormal(point.high))
      plot.series.back().points.push_back(point);
  };
  plot.series.push_back({label_of(mean), Series::Style::kMeasured});
  for (std::size_t i = 0; i < mean.t.size(); ++i) {
    std::vector<double> weights(mean.t.size());
    weights[i] = 1;
    add(mean.t[i], mean.log_y[i], 2 * mean.standard_error(weights));
  }
  for (const double exponent : claimed_exponents(options)) {
    plot.series.push_back({fmt::format("slope {:.4g}", exponent), Series::Style::kPredicted});
    const double slope = runs.toward_zero ? -exponent : exponent;
    for (const double t : {mean.t.front(), mean.t.back()})
      add(t, mean.log_y.back() + slope * (t - mean.t.back()), 0);
  }
  return plot;
}

Plot slope_plot(const PreparedRuns& runs, const RateOptions& options) {
  const MeanCurve& mean = runs.mean;
  Series measured{label_of(mean), Series::Style::kCurve};
  for (std::size_t i = 1; i < mean.t.size(); ++i) {
    std::vector<double> weights(mean.t.size());
    weights[i] = (runs.toward_zero ? -1 : 1) / (mean.t[i] - mean.t[i - 1]);
    weights[i - 1] = -weights[i];
    const double slope = weights[i] * (mean.log_y[i] - mean.log_y[i - 1]);
    const double radius = 2 * mean.standard_error(weights);
    measured.points.push_back(
        {runs.x_at((mean.t[i - 1] + mean.t[i]) / 2), slope, slope - radius, slope + radius});
  }
  Plot plot{"Local slope", {x_label(options), true}, {"slope"}, {measured}};
  for (const double exponent : claimed_exponents(options)) {
    plot.series.push_back({fmt::format("claimed {:.4g}", exponent),
                           Series::Style::kPredicted,
                           {{runs.x_at(mean.first), exponent}, {runs.x_at(mean.last), exponent}}});
  }
  return plot;
}

}  // namespace

std::string x_label(const RateOptions& options) { return options.x.empty() ? "row" : options.x; }

std::string y_label(const RateOptions& options) {
  return options.cumulative ? "sum of " + options.y : options.y;
}

std::vector<Plot> rate_plots(const PreparedRuns& runs, const RateOptions& options) {
  return {data_plot(runs, options), slope_plot(runs, options)};
}

}  // namespace lemmata::data
