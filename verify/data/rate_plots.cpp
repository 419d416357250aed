#include "lemmata/data/rate_plots.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace lemmata::data {
namespace {

constexpr std::size_t kMostRunsShown = 5;
constexpr int kSlopeBins = 16;

std::vector<double> claimed_exponents(const RateOptions& options) {
  std::vector<double> exponents;
  for (const std::optional<double>& claimed : {options.at_least, options.equals, options.at_most}) {
    if (claimed) exponents.push_back(*claimed);
  }
  return exponents;
}

Plot data_plot(const PreparedRuns& runs, const RateOptions& options) {
  const std::size_t shown = std::min(runs.curves.size(), kMostRunsShown);
  Plot plot{
      .title = shown < runs.curves.size() ? fmt::format("The first {} runs", shown) : "The data",
      .x = {x_label(options), true},
      .y = {y_label(options), true}};
  if (options.log_power != 0) plot.y.label += fmt::format(" / |log x|^{}", options.log_power);
  const auto add = [&](const std::string& label, Series::Style style, const LogCurve& curve) {
    Series series{label, style};
    for (const LogPoint& point : curve) {
      const double y = std::exp(runs.direction * point.y);
      if (std::isnormal(y)) series.points.push_back({x_of(point.x, runs), y});
    }
    plot.series.push_back(std::move(series));
  };
  for (std::size_t i = 0; i < shown; ++i) {
    add(runs.labels[i].empty() ? "measured" : runs.labels[i], Series::Style::kMeasured,
        runs.curves[i]);
  }
  const double first = LogRange(runs.curves).first;
  const LogPoint end = runs.curves.front().back();
  for (const double exponent : claimed_exponents(options)) {
    add(fmt::format("slope {:.4g}", exponent), Series::Style::kPredicted,
        {{first, end.y + exponent * (first - end.x)}, end});
  }
  return plot;
}

Plot slope_plot(const PreparedRuns& runs, const RateOptions& options) {
  const LogRange range(runs.curves);
  std::vector<LogCurve> bins(kSlopeBins);
  for (const LogCurve& curve : runs.curves) {
    for (const LogPoint& slope : local_slopes(binned(curve, range, kSlopeBins))) {
      const auto bin = std::lround((slope.x - range.first) / range.length() * kSlopeBins);
      bins[std::min<long>(bin, kSlopeBins - 1)].push_back(slope);
    }
  }
  Series measured{runs.curves.size() > 1 ? "mean and range over the runs" : "measured",
                  Series::Style::kCurve};
  for (const LogCurve& bin : bins) {
    if (bin.empty()) continue;
    const LogPoint mean = binned(bin, range, 1).front();
    const auto [low, high] = std::ranges::minmax(bin, {}, &LogPoint::y);
    measured.points.push_back({x_of(mean.x, runs), mean.y, low.y, high.y});
  }
  Plot plot{"Local slope", {x_label(options), true}, {"slope"}, {measured}};
  for (const double exponent : claimed_exponents(options)) {
    plot.series.push_back(
        {fmt::format("claimed {:.4g}", exponent),
         Series::Style::kPredicted,
         {{x_of(range.first, runs), exponent}, {x_of(range.last, runs), exponent}}});
  }
  return plot;
}

}  // namespace

double x_of(double log_x, const PreparedRuns& runs) { return std::exp(runs.direction * log_x); }

std::string x_label(const RateOptions& options) { return options.x.empty() ? "row" : options.x; }

std::string y_label(const RateOptions& options) {
  return options.cumulative ? "sum of " + options.y : options.y;
}

std::vector<Plot> rate_plots(const PreparedRuns& runs, const RateOptions& options) {
  return {data_plot(runs, options), slope_plot(runs, options)};
}

}  // namespace lemmata::data
