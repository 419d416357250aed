#include "lemmata/cli/printing.hpp"

#include <cstdio>

#include <fmt/format.h>

#include "lemmata/cli/program_name.hpp"
#include "lemmata/cli/progress.hpp"
#include "lemmata/reports/gates.hpp"
#include "lemmata/reports/json.hpp"
#include "lemmata/reports/kind.hpp"
#include "lemmata/reports/safe_text.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::cli {
namespace {

/// A line on what was written for the claim, or why nothing was; empty if there was nothing to do.
std::string coq_summary(const ClaimResult& claim, const std::filesystem::path& folder) {
  if (!claim.not_exported.empty())
    return fmt::format("      Not exported to Coq. {}\n", claim.not_exported);
  if (claim.theorems.empty()) return "";
  const CoqTheorem& theorem = claim.theorems.front();
  return fmt::format("      {}: {}\n", (folder / theorem.file).string(),
                     theorem.checked ? "checked by Coq"
                                     : "not checked, as coqc or its Interval library is missing");
}

std::string claim_text(const ClaimResult& claim, const api::Options& options, Detail detail) {
  std::string text = claim_summary(claim);
  if (detail == Detail::kReasons && claim.ok && meets(claim.verdict, Expect::kHolds))
    text += fmt::format("      {}\n", claim.reason);
  return options.coq ? text + coq_summary(claim, *options.coq) : text;
}

std::string range_text(const std::vector<Figure>& figures,
                       const std::vector<std::string>& unsettled) {
  std::string text;
  for (const std::string name : {"min", "max"}) {
    const std::string at = name + "_at.";
    std::string place;
    for (const Figure& figure : figures) {
      if (!figure.name.starts_with(at)) continue;
      place += fmt::format("{} {} = {:.10g}", place.empty() ? "  at" : ",",
                           figure.name.substr(at.size()), std::get<double>(figure.value));
    }
    const auto end = [&](const char* suffix) {
      return figure_text(*find_figure(figures, name + suffix), kAllDigits);
    };
    text += fmt::format("{} in [{}, {}]{}\n", name, end("_low"), end("_high"), place);
    if (std::ranges::count(unsettled, name) > 0)
      text +=
          "    This is certified but wide. A higher --effort or a smaller domain may narrow it.\n";
  }
  if (std::ranges::count(unsettled, "defined") > 0)
    text += "It is not proved to be defined on the whole domain. The bounds hold wherever it is.\n";
  return text;
}

std::string closing_text(const Results& results, const api::Conclusion& conclusion,
                         const api::Options& options, Detail detail) {
  std::string text;
  for (const ClaimResult& claim : results.claims) {
    if (detail == Detail::kStored && !claim.ok) text += claim_summary(claim);
  }
  text += detail == Detail::kRange ? range_text(results.figures, conclusion.unsettled)
                                   : figures_summary(results);
  if (kind_of(results) == Kind::kClaims) text += totals_summary(results) + '\n';
  text += change_lines("REGRESSED", results.regressions);
  if (!conclusion.comparison) return text;
  return text + fmt::format("Against {}: {}\n", options.baseline->string(),
                            comparison_summary(*conclusion.comparison));
}

}  // namespace

void say(const std::string& text) {
  erase_progress();
  fmt::print("{}", printable(text));
  std::fflush(stdout);
}

api::Listener printer(const api::Options& options, bool json, Detail detail) {
  api::Listener listener{.progress = show_progress, .warn = [](const std::string& message) {
                           erase_progress();
                           fmt::print(stderr, "{}: warning: {}\n", program_name(),
                                      printable(message));
                         }};
  if (json) {
    listener.concluded = [](const Results& results, const api::Conclusion& /*conclusion*/) {
      erase_progress();
      fmt::print("{}", to_json(results));
    };
    return listener;
  }
  listener.finished = [&options, detail](const ClaimResult& claim) {
    say(claim_text(claim, options, detail));
  };
  listener.skipped = [](const SkippedClaim& claim) {
    say(fmt::format("{:4}  {:14}  {}  ({})\n", "", "skipped", claim.id, claim.reason));
  };
  listener.concluded = [&options, detail](const Results& results,
                                          const api::Conclusion& conclusion) {
    say(closing_text(results, conclusion, options, detail));
  };
  return listener;
}

}  // namespace lemmata::cli
