#include "lemmata/language/claims/range.hpp"

#include <cmath>
#include <memory>

#include <fmt/format.h>

#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/common_options.hpp"
#include "lemmata/cli/typed_problem.hpp"

namespace lemmata::cli {
namespace {

struct RangeOptions {
  CommonOptions common;
  language::ProblemText text;
};

/// Moved one double outward unless its shortest decimal is exact, so that the digits are a bound.
double printable(double end, double outward) {
  const bool is_short = std::abs(end) < 0x1p20 && end * 0x1p10 == std::floor(end * 0x1p10);
  return is_short || std::isinf(end) ? end + 0.0 : std::nextafter(end, outward * HUGE_VAL);
}

void report(const std::string& name, const language::Extreme& extreme, const CommonOptions& common,
            Results& results) {
  const double low = printable(extreme.low, -1);
  const double high = printable(extreme.high, 1);
  for (const auto& [suffix, end] : {std::pair("_low", low), std::pair("_high", high)}) {
    results.figures.push_back(std::isinf(end) ? Figure{name + suffix, fmt::to_string(end)}
                                              : Figure{name + suffix, end});
  }
  std::string place;
  for (const auto& [variable, value] : extreme.place) {
    results.figures.push_back({fmt::format("{}_at.{}", name, variable), value});
    place += fmt::format("{} {} = {:.10g}", place.empty() ? "  at" : ",", variable, value);
  }
  common.say(fmt::format("{} in [{}, {}]{}\n", name, low, high, place));
  if (!extreme.settled)
    common.say(
        "    This is certified but wide. A higher --effort or a smaller domain may narrow it.\n");
}

ExitStatus range(const RangeOptions& options) {
  if (options.text.subject.origin.empty()) throw BadInput("'range' needs -e 'EXPRESSION'.");
  options.common.require_baseline_of(Kind::kRange);
  Results results = options.common.start();
  const language::Extremes extremes = language::find_range(options.text, options.common.settings);
  results.figures.push_back({"problem", typed_text(options.text)});
  report("min", extremes.least, options.common, results);
  report("max", extremes.greatest, options.common, results);
  results.figures.push_back({"defined", extremes.defined ? "proved" : "unknown"});
  if (!extremes.defined) {
    options.common.say(
        "It is not proved to be defined on the whole domain. The bounds hold wherever it is.\n");
  }
  return options.common.conclude(
      results, {}, extremes.defined && extremes.least.settled && extremes.greatest.settled);
}

}  // namespace

Command range_command() {
  const auto state = std::make_shared<RangeOptions>();
  const std::vector<Option> options =
      joined({problem_options(state->text, "The expression"), state->common.options(),
              state->common.baseline_options()});
  return {.name = "range",
          .summary = "Enclose the least and the greatest value of an expression.",
          .examples = {"lemmata range -e 'x*exp(-x)' --for 'x in [0, 10]'"},
          .options = options,
          .run = [state](const std::vector<std::string>& /*none*/) { return range(*state); }};
}

}  // namespace lemmata::cli
