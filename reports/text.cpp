#include "lemmata/reports/text.hpp"

#include <cmath>

#include <fmt/format.h>

#include "lemmata/reports/coverage.hpp"
#include "lemmata/reports/digest.hpp"
#include "lemmata/reports/kind.hpp"

namespace lemmata {
namespace {

std::string headline_figure(const ClaimResult& claim) {
  for (const Figure& figure : claim.figures) {
    if (figure.name == "slope" || figure.name == "tightness") {
      return fmt::format(", {} {}", figure.name, figure_text(figure));
    }
  }
  return "";
}

}  // namespace

std::string figure_text(const Figure& figure, int digits) {
  if (const auto* list = std::get_if<std::vector<double>>(&figure.value)) {
    constexpr std::ptrdiff_t kMostShown = 12;
    const auto end = list->begin() + std::min(std::ssize(*list), kMostShown);
    return fmt::format("{:.4g}{}", fmt::join(list->begin(), end, ", "),
                       end == list->end() ? "" : fmt::format(", … ({} in all)", list->size()));
  }
  const auto* value = std::get_if<double>(&figure.value);
  if (value == nullptr) return std::get<std::string>(figure.value);
  if (digits == kAllDigits) return fmt::to_string(*value);
  const bool whole = *value == std::floor(*value) && std::abs(*value) < 1e15;
  return whole ? fmt::format("{:.0f}", *value) : fmt::format("{:.{}g}", *value, digits);
}

std::string figures_summary(const Results& results) {
  const int digits = kind_of(results) == Kind::kRange ? kAllDigits : 10;
  std::size_t width = 0;
  for (const Figure& figure : results.figures) width = std::max(width, figure.name.size());
  std::string text;
  for (const Figure& figure : results.figures) {
    text += fmt::format("{:{}}  {}\n", figure.name, width, figure_text(figure, digits));
  }
  return text;
}

std::string witness_text(const WitnessValue& value) {
  if (value.shape == WitnessValue::Shape::kScalar) return value.rows.at(0).at(0);
  std::vector<std::string> rows;
  rows.reserve(value.rows.size());
  for (const auto& row : value.rows) rows.push_back(fmt::format("[{}]", fmt::join(row, ", ")));
  if (value.shape == WitnessValue::Shape::kVector) return rows.at(0);
  return fmt::format("[{}]", fmt::join(rows, ", "));
}

std::string table_text(const ReportTable& table) {
  std::vector<std::vector<std::string>> rows{table.header};
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const auto& row : rows) {
    text += "\n    ";
    for (std::size_t i = 0; i < row.size(); ++i) text += fmt::format("  {:{}}", row[i], widths[i]);
  }
  return text + '\n';
}

std::string verdict_text(const ClaimResult& claim) {
  if (claim.basis == Basis::kReplication && claim.verdict == Verdict::kRefuted) {
    return std::string(kNotReproduced);
  }
  return std::string(word(claim.verdict));
}

std::string claim_summary(const ClaimResult& claim) {
  std::string text =
      fmt::format("{:4}  {:14}  {}  ({}{})\n", claim.ok ? "ok" : "FAIL", verdict_text(claim),
                  claim.id, word(claim.evidence), headline_figure(claim));
  const std::string coverage =
      claim.coverage ? fmt::format("      {}\n", coverage_text(*claim.coverage)) : "";
  if (claim.ok && meets(claim.verdict, Expect::kHolds)) return text + coverage;
  if (!meets(claim.verdict, claim.expect)) {
    text += fmt::format("      Expected: {}.\n", word(claim.expect));
  }
  if (!claim.fault.empty()) text += fmt::format("      Fault: {}\n", claim.fault);
  text += fmt::format("      {}\n", claim.reason);
  for (const WitnessValue& value : claim.witness) {
    text += fmt::format("      {} = {}\n", value.name, witness_text(value));
  }
  return text + coverage;
}

std::string totals_summary(const Results& results) {
  std::vector<std::string> counts;
  for (const VerdictCount& count : verdict_counts(results))
    counts.push_back(fmt::format("{} {}", count.count, count.verdict));
  const std::size_t total = results.claims.size() + results.skipped.size();
  const auto missed = std::ranges::count(results.claims, false, &ClaimResult::ok);
  std::string outcome;
  if (missed > 0) {
    outcome = fmt::format(" {} not as expected.", missed);
  } else if (!results.claims.empty() && results.regressions.empty()) {
    outcome = results.skipped.empty() ? " All as expected." : " Those checked are as expected.";
  }
  if (!results.regressions.empty())
    outcome += fmt::format(" {}.", counted(results.regressions.size(), "regression"));
  if (total == 0) return "No claims." + outcome;
  return fmt::format("{}: {}.{}", counted(total, "claim"), fmt::join(counts, ", "), outcome);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string change_lines(std::string_view label, const std::vector<Change>& changes) {
  std::string text;
  for (const Change& change : changes) {
    text += fmt::format("{:9}  {}{}{}\n", label, change.id, change.id.empty() ? "" : ": ",
                        change.reason);
  }
  return text;
}

std::string comparison_summary(const Comparison& comparison) {
  return fmt::format("{} and {}{}.", counted(comparison.regressions.size(), "regression"),
                     counted(comparison.changes.size(), "harmless change"),
                     comparison.compared > 0
                         ? fmt::format(", with {} compared", counted(comparison.compared, "claim"))
                         : "");
}

}  // namespace lemmata
