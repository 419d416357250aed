#include "lemmata/data/rate.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <numeric>

#include <fmt/format.h>

#include "lemmata/data/rate_plots.hpp"
#include "lemmata/engine/slope_verdict.hpp"
#include "lemmata/reports/rate_gate.hpp"

namespace lemmata::data {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

Band band_of(const RateOptions& options) {
  constexpr double kRounding = 1e-9;  // Exact data must not miss a band of no width.
  const double margin = options.tolerance + kRounding;
  if (options.equals) return Band::around(*options.equals, margin);
  return {options.at_least.value_or(-kInfinity) - margin,
          options.at_most.value_or(kInfinity) + margin};
}

/// As "at most 0.5 (tolerance 0.05)".
std::string claim_text(const RateOptions& options) {
  std::vector<std::string> parts;
  if (options.equals) parts.push_back(fmt::format("{:.4g}", *options.equals));
  if (options.at_least) parts.push_back(fmt::format("at least {:.4g}", *options.at_least));
  if (options.at_most) parts.push_back(fmt::format("at most {:.4g}", *options.at_most));
  return fmt::format("{} (tolerance {:.4g})", fmt::join(parts, " and "), options.tolerance);
}

std::string statement_of(const RateOptions& options, bool toward_zero) {
  const std::string x = x_label(options);
  return fmt::format(
      "{} ∝ {}^p{} as {} → {}, where p is {}.", y_label(options), x,
      options.log_power == 0 ? "" : fmt::format(" · |log {}|^{:.4g}", x, options.log_power), x,
      toward_zero ? "0" : "∞", claim_text(options));
}

/// A logarithmic factor does not change the limit of the slope, but dividing by it can hide a bend
/// that leads there. So on the side toward which that factor fades, what the undivided curve leaves
/// possible stays possible.
SlopeForecast forecast(const PreparedRuns& runs, const RateOptions& options) {
  SlopeForecast fit = forecast_slope(runs.mean, runs.toward_zero);
  if (!runs.undivided || !runs.undivided->shows_a_slope()) return fit;
  const Estimate other = forecast_slope(*runs.undivided, runs.toward_zero).possible;
  if ((options.log_power > 0) != runs.toward_zero) {
    fit.possible.low = std::min(fit.possible.low, other.low);
  } else {
    fit.possible.high = std::max(fit.possible.high, other.high);
  }
  return fit;
}

/// The t at which a mean that has fallen a thousandfold, to under 10⁻⁶, stalls or turns back. The
/// rows from there on may show the arithmetic and not the method, which no statistic can tell.
std::optional<double> rounding_floor(const PreparedRuns& runs, const SlopeForecast& fit) {
  constexpr double kHighestFloor = 1e-6;
  constexpr double kLeastFallBefore = 1000;
  constexpr double kMostFallAfter = 10;
  constexpr double kStall = 0.85;  // Of the slope before.
  const std::vector<double>& t = runs.mean.t;
  const std::vector<double>& y = runs.mean.log_y;
  const auto slope_to = [&](std::size_t i) { return (y[i] - y[0]) / (t[i] - t[0]); };
  const double chord = slope_to(t.size() - 1);
  std::size_t knee = 0;
  for (std::size_t i = 1; i + 1 < t.size(); ++i) {
    if (y[i] - chord * t[i] < y[knee] - chord * t[knee]) knee = i;
  }
  const double last = runs.toward_zero ? -fit.last.value : fit.last.value;
  const bool stalls =
      y[knee] < std::log(kHighestFloor) && y[0] - y[knee] > std::log(kLeastFallBefore) &&
      y[knee] - y.back() < std::log(kMostFallAfter) && last > kStall * slope_to(knee);
  return stalls ? std::optional(t[knee]) : std::nullopt;
}

std::string finding(const SlopeForecast& fit, const PreparedRuns& runs,
                    const RateOptions& options) {
  const std::size_t count = runs.mean.influences.size();
  std::string text = fmt::format(
      "From {} = {:.4g} to {:.4g}, toward {}, the slope of {} ends at {:.4g}.", x_label(options),
      runs.x_at(runs.mean.first), runs.x_at(runs.mean.last), runs.toward_zero ? "0" : "∞",
      count == 1 ? "the one run" : fmt::format("the mean of {} runs", count), fit.last.value);
  if (fit.drifts && std::abs(fit.drift) > options.tolerance / 10) {
    text += fmt::format(" It is still {}, perhaps to {:.3g}.", fit.drift > 0 ? "rising" : "falling",
                        fit.last.value + fit.drift);
  }
  return text + fmt::format(" Exponents outside [{:.4g}, {:.4g}] are ruled out.", fit.possible.low,
                            fit.possible.high);
}

std::string refutation(const SlopeForecast& fit, const PreparedRuns& runs,
                       const RateOptions& options) {
  // A factor |log x|^Q moves the slope by Q/|log x|.
  const Band band = band_of(options);
  const double gap = fit.last.value - std::clamp(fit.last.value, band.low, band.high);
  const double power = (runs.toward_zero ? -gap : gap) * runs.mean.last;
  const bool could_be_logarithm = options.log_power == 0 && power > 0 && power < 1;
  return fmt::format(" That rules out an exponent of {}.{}", claim_text(options),
                     could_be_logarithm ? " A logarithmic factor could explain the gap; if one is "
                                          "expected, give --log-power."
                                        : "");
}

std::string advice(std::optional<double> needed, const RateOptions& options) {
  return fmt::format(" An exponent of {} is neither shown nor ruled out. ", claim_text(options)) +
         (needed ? fmt::format("If the doubt is noise, about {:.0f} runs would decide; a longer "
                               "range of {} helps too.",
                               *needed, x_label(options))
                 : fmt::format("No number of runs is likely to decide, but a longer range of {} "
                               "would. If a logarithmic factor is expected, give --log-power.",
                               x_label(options)));
}

/// The least-squares slope of the whole curve is no exponent, but its noise is far less than the
/// doubt about the last slope. Only several runs show how much it varies.
void add_overall_gate(const SlopeForecast& fit, const PreparedRuns& runs,
                      const RateOptions& options, Outcome& outcome) {
  constexpr double kLeastWidth = 0.25;  // Runs with slopes of their own may agree by chance.
  constexpr double kDeviations = 4;
  const MeanCurve& mean = runs.mean;
  const auto count = static_cast<double>(mean.t.size());
  const double centre = std::reduce(mean.t.begin(), mean.t.end()) / count;
  std::vector<double> weights = mean.t;
  for (double& weight : weights) weight -= centre;
  const double squares = std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0);
  for (double& weight : weights) weight /= runs.toward_zero ? -squares : squares;

  // At worst the noise is a random walk. What the runs differ by beyond that is known only to the
  // degrees of freedom of the two sets of runs.
  const double noise = fit.scatter * std::sqrt(count - 1) / (mean.t.back() - mean.t.front());
  const double between = mean.standard_error(weights);
  const double excess = std::sqrt(std::max(0.0, between * between - noise * noise));
  const double freedom = 2 * (static_cast<double>(mean.influences.size()) - 1);
  const double width = std::hypot(kLeastWidth, kDeviations * noise,
                                  std::max(kDeviations * std::numbers::sqrt2 * excess,
                                           student_interval(0, excess, freedom, 0.01).high));
  outcome.figures.push_back(
      {kOverallSlope, std::inner_product(weights.begin(), weights.end(), mean.log_y.begin(), 0.0)});
  outcome.gates.push_back({kOverallSlope, options.tolerance + width});
}

/// By how much each run's log y rises more than the mean's, from a point to the end.
std::vector<double> excess_rises(const MeanCurve& mean, std::size_t from) {
  constexpr double kRatioOfAZero = 1e-9;
  const auto count = static_cast<double>(mean.influences.size());
  const auto log_ratio_to_mean = [&](double influence) {
    return std::log(std::max(1 + std::sqrt(count * (count - 1)) * influence, kRatioOfAZero));
  };
  std::vector<double> rises;
  rises.reserve(mean.influences.size());
  for (const std::vector<double>& run : mean.influences)
    rises.push_back(log_ratio_to_mean(run.back()) - log_ratio_to_mean(run[from]));
  return rises;
}

/// For each point, how far the rise of log y from there to the end may be from that of a typical
/// run, by Student's interval. A spike in a few runs widens it. No fit enters, so a turn that all
/// the runs share does not. Each side of a comparison bears half of the tolerance.
std::vector<double> rise_doubts(const MeanCurve& mean, double tolerance) {
  constexpr double kErrorLevel = 0.01;
  constexpr double kJumps = 2;  // Runs that stall may agree exactly.
  std::vector<double> doubts(mean.t.size());
  for (std::size_t i = 0; i + 1 < doubts.size(); ++i) {
    const Estimate excess = mean_interval(sample_mean(excess_rises(mean, i)), kErrorLevel);
    doubts[i] = std::hypot(std::max(-excess.low, excess.high), kJumps * mean.resolution,
                           tolerance / 2 * (mean.t.back() - mean.t[i]));
  }
  return doubts;
}

/// Gates for the slope and for the size of y, wide enough for a second estimate from fresh data.
void add_gates(const SlopeForecast& fit, const PreparedRuns& runs, const RateOptions& options,
               Outcome& outcome) {
  constexpr double kLeastFactor = 4;
  constexpr double kMostFactor = 60;
  constexpr double kDeviations = 5;
  const MeanCurve& mean = runs.mean;
  const auto decades = [](std::vector<double> logs, double sign) {
    // Through an integer, so that no −0 is left for a results file to read back as 0.
    for (double& value : logs)
      value = static_cast<double>(std::lround(sign * value / std::numbers::ln10 * 1e3)) / 1e3;
    return logs;
  };
  outcome.figures.push_back({kCurveX, decades(mean.t, runs.toward_zero ? -1 : 1)});
  outcome.figures.push_back({kCurveY, decades(mean.log_y, 1)});
  std::vector<double> late_half(mean.t.size());
  const auto count = std::ssize(late_half) / 2;
  std::fill(late_half.end() - count, late_half.end(), 1 / static_cast<double>(count));
  const double between = mean.standard_error(late_half);
  // Two or three runs may agree by chance, which Student's interval allows for.
  const double freedom = std::max(1.0, static_cast<double>(mean.influences.size()) - 1);
  const double factor =
      std::hypot(std::log(kLeastFactor), kDeviations * fit.scatter,
                 std::max(kDeviations * between, student_interval(0, between, freedom, 0.02).high));
  // One run does not show how runs differ.
  const double widths = mean.influences.size() > 1 ? 0.75 : 1.25;
  outcome.gates = {{"slope", options.tolerance + widths * (fit.last.high - fit.last.low)},
                   {kCurveY, std::min(factor, std::log(kMostFactor)) / std::numbers::ln10}};
  if (mean.influences.size() == 1) return;
  outcome.figures.push_back({kRiseDoubt, decades(rise_doubts(mean, options.tolerance), 1)});
  add_overall_gate(fit, runs, options, outcome);
}

void judge(const PreparedRuns& runs, const RateOptions& options, Outcome& outcome) {
  if (!runs.mean.shows_a_slope()) {
    outcome.reason = fmt::format(
        "The data are too short to tell. A slope needs {} positive points or more, well apart, "
        "that most runs span, and x must vary by a factor of 4 or more.",
        kLeastPointsOfASlope);
    return;
  }
  const SlopeForecast fit = forecast(runs, options);
  if (const std::optional<double> floor = rounding_floor(runs, fit)) {
    outcome.reason = fmt::format(
        "The fall of {} stalls near {} = {:.4g}, as it would at the floor of rounding errors. If "
        "that is the cause, end the window before there with {}. If not, start it there with {}.",
        y_label(options), x_label(options), runs.x_at(*floor), runs.toward_zero ? "--from" : "--to",
        runs.toward_zero ? "--to" : "--from");
    return;
  }
  outcome.verdict = verdict_on(fit, band_of(options));
  outcome.reason = finding(fit, runs, options);
  outcome.figures = {{"slope", fit.last.value},
                     {"slope_low", fit.possible.low},
                     {"slope_high", fit.possible.high},
                     {"drift", fit.drift},
                     {"fitted_from", runs.x_at(fit.settled_at)},
                     {"fitted_to", runs.x_at(runs.mean.last)}};
  if (outcome.verdict == Verdict::kSupported) {
    outcome.reason += fmt::format(" That fits an exponent of {}.", claim_text(options));
  } else if (outcome.verdict == Verdict::kRefuted) {
    outcome.reason += refutation(fit, runs, options);
  } else {
    const auto needed = runs_needed(fit, band_of(options), runs.mean.influences.size());
    outcome.reason += advice(needed, options);
    if (needed) outcome.figures.push_back({"runs_needed", *needed});
  }
  add_gates(fit, runs, options, outcome);
}

void account_for_rows(const PreparedRuns& runs, Outcome& outcome) {
  const auto count = [&outcome](const char* name, std::int64_t number, std::string_view note) {
    outcome.figures.push_back({name, static_cast<double>(number)});
    if (number > 0 && !note.empty()) outcome.reason += fmt::format(" {}: {}.", note, number);
  };
  count("runs", std::ssize(runs.mean.influences), "");
  count("points", runs.points, "");
  count("leading_zeros", runs.leading_zeros, "Leading rows left out, as they have no logarithm");
  count("empty_cells", runs.empty_cells, "Empty cells passed over");
  count("outside_window", runs.outside_window, "Rows outside the window");
  count("unshared", runs.unshared, "Rows beyond the range that most runs share");
  count("short_runs", runs.short_runs, "Runs left out as too short");
  count("repeats", runs.repeats, "Rows averaged with another at the same x");
}

Outcome outcome_of(const PreparedRuns& runs, const RateOptions& options) {
  Outcome outcome{.evidence = Evidence::kStatistical,
                  .cases = {.fast = std::ssize(runs.mean.influences)}};
  judge(runs, options, outcome);
  account_for_rows(runs, outcome);
  if (runs.mean.t.size() > 1) outcome.plots = rate_plots(runs, options);
  return outcome;
}

/// All but the statement and the check, which need the data.
Claim heading(const std::string& group, const RateOptions& options) {
  return {.id = group.empty() ? options.id : options.id + "/" + group,
          .title = fmt::format("The rate of {}{}", y_label(options),
                               group.empty() ? "" : " for " + group),
          .source = fmt::to_string(fmt::join(options.files, ", ")),
          .basis = std::nullopt,
          .hypotheses = fmt::format("{} is in [{}, {}].", x_label(options),
                                    options.from.value_or(0), options.to.value_or(HUGE_VAL)),
          .expect = options.expect};
}

}  // namespace

Claim rate_claim(MeasuredGroup group, const RateOptions& options) {
  Claim claim = heading(group.name, options);
  const auto runs = std::make_shared<const PreparedRuns>(prepare(std::move(group), options));
  claim.statement = statement_of(options, runs->toward_zero);
  claim.checks = {
      {.run = [runs, options](const Context& /*context*/) { return outcome_of(*runs, options); }}};
  return claim;
}

std::vector<Claim> rate_claims(const RateOptions& options, const RunSettings& settings) {
  options.validate();
  const Budget budget(settings.limits());
  const Context context{settings.effort, Stream(settings.seed)};
  try {
    std::vector<Claim> claims;
    for (MeasuredGroup& group : read_measurements(options, context)) {
      context.throw_if_out_of_time();
      claims.push_back(rate_claim(std::move(group), options));
    }
    return claims;
  } catch (const OutOfTime&) {
    Claim unread = heading("", options);
    unread.checks = {{.run = [](const Context& /*context*/) {
      return Outcome{.evidence = Evidence::kStatistical,
                     .reason = "It ran out of time. Give a longer --timeout."};
    }}};
    return {unread};
  }
}

}  // namespace lemmata::data
