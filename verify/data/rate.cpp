#include "lemmata/data/rate.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "lemmata/data/rate_plots.hpp"
#include "lemmata/data/rounding_floor.hpp"
#include "lemmata/engine/band.hpp"
#include "lemmata/stats/exponent.hpp"

namespace lemmata::data {
namespace {

constexpr double kErrorLevel = 0.01;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// Over a shorter range of x, any smooth curve looks like a power.
constexpr double kLeastRatio = 4;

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

std::string statement_of(const RateOptions& options, double direction) {
  const std::string x = x_label(options);
  return fmt::format(
      "{} ∝ {}^p{} as {} → {}, where p is {}.", y_label(options), x,
      options.log_power == 0 ? "" : fmt::format(" · |log {}|^{:.4g}", x, options.log_power), x,
      direction > 0 ? "∞" : "0", claim_text(options));
}

std::string grounds(const WindowSlope& fit, Verdict verdict, const PreparedRuns& runs,
                    const RateOptions& options) {
  const Estimate& slope = fit.slope;
  std::string text = fmt::format(
      "The slope from {} = {:.4g} on is {:.4g}, with the 99% interval [{:.4g}, {:.4g}] from {} {}.",
      x_label(options), x_of(fit.from, runs), slope.value, slope.low, slope.high, fit.runs,
      fit.runs == 1 ? "run" : "runs");
  if (fit.drift != 0) {
    const Estimate limit = limit_of(fit);
    text +=
        fmt::format(" It is still {}, {}.", fit.drift > 0 ? "rising" : "falling",
                    std::isinf(fit.drift)
                        ? "with no sign of settling"
                        : fmt::format("perhaps to {:.4g}", fit.drift > 0 ? limit.high : limit.low));
  }
  const std::string claim = claim_text(options);
  if (verdict == Verdict::kSupported)
    return text + fmt::format(" That fits an exponent of {}.", claim);
  const Band band = band_of(options);
  if (verdict == Verdict::kRefuted) {
    // A factor |log x|^Q moves the slope by Q/|log x|.
    const double gap = slope.value - std::clamp(slope.value, band.low, band.high);
    const double power = runs.direction * gap * LogRange(runs.curves).last;
    const bool could_be_logarithm = options.log_power == 0 && power > 0 && power < 1;
    return text + fmt::format(" That rules out an exponent of {}.{}", claim,
                              could_be_logarithm ? " A logarithmic factor could explain the gap; "
                                                   "if one is expected, give --log-power."
                                                 : "");
  }
  const bool drift_decides = band.judge(slope) != Verdict::kInconclusive;
  return text + fmt::format(" That neither shows nor rules out an exponent of {}. {}", claim,
                            drift_decides ? "Longer runs would show where it settles; if a "
                                            "logarithmic factor is expected, give --log-power."
                                          : "More runs, or longer ones, would narrow it.");
}

Verdict verdict_on(const WindowSlope& fit, const Band& band) {
  const Verdict verdict = band.judge(limit_of(fit));
  if (verdict != Verdict::kRefuted) return verdict;
  // The first terms of a sum can hold its slope away from the limit for longer than any data last.
  if (fit.drift != 0 && fit.of_increments && band.judge(*fit.of_increments) != Verdict::kRefuted)
    return Verdict::kInconclusive;
  // A burn-in can pass for correlated noise. A later slope then lies nearer to the claim.
  const double slope = fit.slope.value;
  const double later = fit.later_slope.value_or(slope);
  const double edge = std::clamp(slope, band.low, band.high);
  return (later - slope) / (edge - slope) > 0.5 ? Verdict::kInconclusive : verdict;
}

void judge(const PreparedRuns& runs, const RateOptions& options, ClaimResult& result) {
  if (runs.curves.empty() || LogRange(runs.curves).length() < std::log(kLeastRatio) - 1e-9) {
    result.reason = fmt::format(
        "The data are too short to tell. A slope needs a run of {} positive points or more, well "
        "apart, and x must vary by a factor of {} or more.",
        kLeastPointsOfASlope, kLeastRatio);
    return;
  }
  if (const std::optional<double> floor = rounding_floor(runs)) {
    result.reason = fmt::format(
        "The fall of {} stalls near {} = {:.4g}, as it would at the floor of rounding errors. If "
        "that is the cause, end the window before there with {}. If not, start it there with {}.",
        y_label(options), x_label(options), x_of(*floor, runs),
        runs.direction > 0 ? "--to" : "--from", runs.direction > 0 ? "--from" : "--to");
    return;
  }
  const WindowSlope fit = exponent(runs.curves, kErrorLevel);
  result.verdict = verdict_on(fit, band_of(options));
  result.reason = grounds(fit, result.verdict, runs, options);
  result.figures = {{"slope", fit.slope.value},
                    {"slope_low", fit.slope.low},
                    {"slope_high", fit.slope.high},
                    {"drift", fit.drift},
                    {"fitted_from", x_of(fit.from, runs)}};
  // Two honest estimates differ by less than the whole width of the interval.
  result.gates = {{"slope", options.tolerance + (fit.slope.high - fit.slope.low)}};
  if (std::isinf(fit.drift)) result.figures[3].value = fit.drift > 0 ? "rising" : "falling";
}

void account_for_rows(const PreparedRuns& runs, ClaimResult& result) {
  const auto count = [&result](const char* name, std::int64_t number, std::string_view note) {
    result.figures.push_back({name, static_cast<double>(number)});
    if (number > 0 && !note.empty()) result.reason += fmt::format(" {}: {}.", note, number);
  };
  count("runs", std::ssize(runs.curves), "");
  count("points", runs.points, "");
  count("leading_zeros", runs.leading_zeros, "Leading rows left out, as they have no logarithm");
  count("empty_cells", runs.empty_cells, "Empty cells passed over");
  count("outside_window", runs.outside_window, "Rows outside the window");
  count("short_runs", runs.short_runs, "Runs left out as too short");
  count("repeats", runs.repeats, "Rows averaged with another at the same x");
}

ClaimResult unjudged(const std::string& group, const RateOptions& options) {
  return {.id = group.empty() ? options.id : options.id + "/" + group,
          .title = fmt::format("The rate of {}{}", y_label(options),
                               group.empty() ? "" : " for " + group),
          .source = fmt::to_string(fmt::join(options.files, ", ")),
          .hypotheses = fmt::format("{} is in [{}, {}].", x_label(options),
                                    options.from.value_or(0), options.to.value_or(HUGE_VAL)),
          .evidence = Evidence::kStatistical,
          .expect = options.expect};
}

}  // namespace

ClaimResult judge_rate(MeasuredGroup group, const RateOptions& options) {
  ClaimResult result = unjudged(group.name, options);
  const PreparedRuns runs = prepare(std::move(group), options);
  result.statement = statement_of(options, runs.direction);
  result.cases.fast = std::ssize(runs.curves);
  judge(runs, options, result);
  account_for_rows(runs, result);
  if (!runs.curves.empty()) result.plots = rate_plots(runs, options);
  result.ok = meets(result.verdict, result.expect);
  return result;
}

std::vector<ClaimResult> check_rate(const RateOptions& options, const RunSettings& settings) {
  options.validate();
  const Context context{settings.effort, Stream(settings.seed), settings.deadline()};
  try {
    std::vector<ClaimResult> results;
    for (MeasuredGroup& group : read_measurements(options, context)) {
      context.throw_if_out_of_time();
      results.push_back(judge_rate(std::move(group), options));
    }
    return results;
  } catch (const OutOfTime&) {
    ClaimResult result = unjudged("", options);
    result.reason = "It ran out of time. Give a longer --timeout.";
    result.ok = meets(result.verdict, result.expect);
    return {result};
  }
}

}  // namespace lemmata::data
