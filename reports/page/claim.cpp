#include "lemmata/reports/page/claim.hpp"

#include <fmt/format.h>

#include "lemmata/reports/coverage.hpp"
#include "lemmata/reports/gates.hpp"
#include "lemmata/reports/page/math.hpp"
#include "lemmata/reports/page/view.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::page {
namespace {

constexpr const char* kClaimTemplate =
#include "page/claim.html.inc"
    ;

Data witness_view(const Witness& witness) {
  return section(witness, [](const WitnessValue& value) {
    return Object{{"name", value.name}, {"value", witness_text(value)}};
  });
}

Object table_view(const ReportTable& table) {
  const auto cells = [](const std::vector<std::string>& row) {
    return section(row, [](const std::string& text) {
      return Object{{"cell_html", math_to_html(text)}};
    });
  };
  return {{"caption_html", math_to_html(table.title)},
          {"header", cells(table.header)},
          {"rows", section(table.rows, cells)}};
}

Data control_view(const ClaimResult& claim) {
  if (!claim.control) return {false};
  return Object{{"statement_html", prose(claim, claim.control->statement)},
                {"verdict", std::string(word(claim.control->verdict))},
                {"reason_html", prose(claim, claim.control->reason)},
                {"witness", witness_view(claim.control->witness)}};
}

Data checks_view(const ClaimResult& claim) {
  return section(claim.checks, [&claim](const CheckResult& check) {
    return Object{{"name", optional_text(check.name)},
                  {"method_html", prose(claim, check.method)},
                  {"verdict", std::string(word(check.verdict))},
                  {"reason_html", check.reason == claim.reason ? "" : prose(claim, check.reason)}};
  });
}

Object theorem_view(const CoqTheorem& theorem) {
  return {{"name", theorem.name},
          {"file", theorem.file},
          {"checked", theorem.checked},
          {"text", optional_text(theorem.source)}};
}

/// How near the claim came to failing: its slope, or else its tightness with a bar.
Data margin_view(const ClaimResult& claim) {
  const auto text = [&claim](std::string_view name) {
    const Figure* figure = find_figure(claim.figures, name);
    return figure != nullptr ? figure_text(*figure, 4) : "?";
  };
  if (find_figure(claim.figures, "slope") != nullptr) {
    return Object{{"brief", "slope " + text("slope")},
                  {"full", fmt::format("slope {} in [{}, {}]", text("slope"), text("slope_low"),
                                       text("slope_high"))},
                  {"percent", false}};
  }
  const Figure* tightness = find_figure(claim.figures, "tightness");
  if (tightness == nullptr) return {false};
  const auto* value = std::get_if<double>(&tightness->value);
  const bool is_share = value != nullptr && *value >= 0;
  return Object{
      {"brief", "tightness " + text("tightness")},
      {"full", fmt::format("tightness {}, where 1 touches the bound", figure_text(*tightness))},
      {"percent",
       is_share ? Data(fmt::format("{:.0f}", 100 * std::min(*value, 1.0))) : Data(false)}};
}

std::string cases_text(const CaseCounts& cases) {
  std::vector<std::string> parts;
  if (cases.fast > 0) parts.push_back(fmt::format("{} fast", fmt::group_digits(cases.fast)));
  if (cases.reference > 0)
    parts.push_back(fmt::format("{} reference", fmt::group_digits(cases.reference)));
  return fmt::to_string(fmt::join(parts, " and "));
}

std::string accuracy_text(const ClaimResult& claim) {
  std::vector<std::string> parts;
  if (claim.ulps) parts.push_back(fmt::format("{:.3g} ulps at worst", *claim.ulps));
  if (claim.tier_gap) parts.push_back(fmt::format("tier gap {:.2g}", *claim.tier_gap));
  return fmt::to_string(fmt::join(parts, "; "));
}

}  // namespace

std::string claim_html(const ClaimResult& claim, const std::string& anchor,
                       const std::vector<std::string>& regressions, bool open) {
  static thread_local Template parsed(kClaimTemplate);
  const auto optional_prose = [&claim](const std::string& text) {
    return optional_text(prose(claim, text));
  };
  const auto regression = [](const std::string& reason) { return Object{{"reason", reason}}; };
  const bool certified =
      claim.evidence == Evidence::kInterval || claim.evidence == Evidence::kExact;
  return parsed.render(
      Object{{"anchor", anchor},
             {"open", open},
             {"id", claim.id},
             {"title_html", title_html(claim)},
             {"source", optional_text(claim.source)},
             {"basis", claim.basis ? Data(std::string(word(*claim.basis))) : Data(false)},
             {"typed", is_typed(claim)},
             {"statement_html", prose(claim, claim.statement)},
             {"hypotheses_html", optional_prose(claim.hypotheses)},
             {"class", class_of(verdict_text(claim))},
             {"verdict", verdict_text(claim)},
             {"evidence", std::string(word(claim.evidence))},
             {"expect", std::string(word(claim.expect))},
             {"ok", claim.ok},
             {"failing", !claim.ok || !regressions.empty()},
             {"regressions", section(regressions, regression)},
             {"finding_html", optional_prose(claim.finding)},
             {"reason_html", prose(claim, claim.reason)},
             {"fault", optional_text(claim.fault)},
             {"margin", margin_view(claim)},
             {"cases", optional_text(cases_text(claim.cases))},
             {"coverage", optional_text(claim.coverage ? coverage_text(*claim.coverage) : "")},
             {"accuracy", optional_text(accuracy_text(claim))},
             {"witness", witness_view(claim.witness)},
             {"tables", section(claim.tables, table_view)},
             {"plots_html", plots_html(claim.plots, markup_of(claim))},
             {"checks", checks_view(claim)},
             {"control", control_view(claim)},
             {"theorems", section(claim.theorems, theorem_view)},
             {"has_checked_theorem", std::ranges::any_of(claim.theorems, &CoqTheorem::checked)},
             {"not_exported", optional_text(claim.not_exported)},
             {"figures_html", optional_text(figures_html(claim.figures, claim.gates, certified))},
             {"command", optional_text(claim.command)}});
}

}  // namespace lemmata::page
