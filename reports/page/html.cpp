#include "lemmata/reports/page/html.hpp"

#include <fmt/format.h>
#include <kainjow/mustache.hpp>

#include "lemmata/reports/page/svg.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata {
namespace {

using Data = kainjow::mustache::data;
using Object = kainjow::mustache::object;

constexpr const char* kTemplate =
#include "page/report.html.inc"
    ;
constexpr const char* kStyle =
#include "page/style.css.inc"
    ;

template <class Enum>
std::string text_of(Enum value) {
  return std::string(word(value));
}

/// The list under "items", or false when it is empty, so that a section can drop its heading too.
template <class Item, class View>
Data section(const std::vector<Item>& items, const View& view) {
  if (items.empty()) return {false};
  Data list(Data::type::list);
  for (const Item& item : items) list.push_back(view(item));
  return {"items", list};
}

Data optional_text(const std::string& text) { return text.empty() ? Data(false) : Data(text); }

Data witness_view(const Witness& witness) {
  return section(witness, [](const WitnessValue& value) {
    return Object{{"name", value.name}, {"value", witness_text(value)}};
  });
}

Data figures_view(const std::vector<Figure>& figures) {
  return section(figures, [](const Figure& figure) {
    return Object{{"name", figure.name}, {"value", figure_text(figure)}};
  });
}

Data plots_view(const std::vector<Plot>& plots) {
  return section(plots, [](const Plot& plot) { return Object{{"figure", to_figure(plot)}}; });
}

Object table_view(const ReportTable& table) {
  const auto cells = [](const std::vector<std::string>& row) {
    return section(row, [](const std::string& cell) { return Object{{"cell", cell}}; });
  };
  return {{"caption", table.title},
          {"header", cells(table.header)},
          {"rows", section(table.rows, cells)}};
}

Data scenario_view(const std::optional<ScenarioRecord>& scenario) {
  if (!scenario) return {false};
  std::vector<Plot> plots = to_plots(scenario->curves);
  plots.insert(plots.end(), scenario->plots.begin(), scenario->plots.end());
  const auto setting = [](const auto& pair) {
    return Object{{"name", pair.first}, {"value", pair.second}};
  };
  return Object{{"name", scenario->name},
                {"tier", scenario->tier},
                {"plots", plots_view(plots)},
                {"settings", section(scenario->settings, setting)}};
}

Data control_view(const std::optional<ControlResult>& control) {
  if (!control) return {false};
  return Object{{"statement", control->statement},
                {"verdict", text_of(control->verdict)},
                {"reason", control->reason},
                {"witness", witness_view(control->witness)}};
}

std::string headline(const ClaimResult& claim) {
  const auto find = [&claim](std::string_view name) -> std::string {
    const auto figure = std::ranges::find(claim.figures, name, &Figure::name);
    if (figure == claim.figures.end()) return "";
    const auto* value = std::get_if<double>(&figure->value);
    return value != nullptr ? fmt::format("{:.3g}", *value) : figure_text(*figure);
  };
  if (!find("slope").empty()) {
    return fmt::format("slope {} [{}, {}]", find("slope"), find("slope_low"), find("slope_high"));
  }
  return find("tightness").empty() ? "" : "tightness " + find("tightness");
}

Object claim_view(const ClaimResult& claim, std::size_t number) {
  const auto check = [](const CheckResult& c) {
    return Object{{"name", optional_text(c.name)},
                  {"method", c.method},
                  {"verdict", text_of(c.verdict)},
                  {"reason", c.reason}};
  };
  return {{"anchor", fmt::format("claim-{}", number)},
          {"id", claim.id},
          {"title", claim.title.empty() ? claim.id : claim.title},
          {"source", optional_text(claim.source)},
          {"basis", claim.basis ? Data(text_of(*claim.basis)) : Data(false)},
          {"statement", claim.statement},
          {"verdict", text_of(claim.verdict)},
          {"verdict_text", verdict_text(claim)},
          {"evidence", text_of(claim.evidence)},
          {"expect", text_of(claim.expect)},
          {"ok", claim.ok},
          {"reason", claim.reason},
          {"fault", optional_text(claim.fault)},
          {"headline", headline(claim)},
          {"fast_cases", std::to_string(claim.cases.fast)},
          {"reference_cases", std::to_string(claim.cases.reference)},
          {"tier_gap", claim.tier_gap ? Data(fmt::format("{:.2g}", *claim.tier_gap)) : Data(false)},
          {"figures", figures_view(claim.figures)},
          {"witness", witness_view(claim.witness)},
          {"control", control_view(claim.control)},
          {"checks", section(claim.checks, check)},
          {"plots", plots_view(claim.plots)},
          {"tables", section(claim.tables, table_view)},
          {"command", claim.command}};
}

}  // namespace

std::string to_html(const Results& results) {
  std::size_t number = 0;
  const auto claim = [&number](const ClaimResult& c) { return claim_view(c, ++number); };
  const auto skipped = [](const SkippedClaim& c) {
    return Object{{"id", c.id}, {"reason", c.reason}};
  };
  return kainjow::mustache::mustache(kTemplate).render(
      Object{{"style", kStyle},
             {"version", results.version},
             {"seed", std::to_string(results.seed)},
             {"effort", text_of(results.effort)},
             {"bits", std::to_string(results.bits)},
             {"totals", results.figures.empty() && !results.scenario ? Data(totals_summary(results))
                                                                     : Data(false)},
             {"figures", figures_view(results.figures)},
             {"scenario", scenario_view(results.scenario)},
             {"claims", section(results.claims, claim)},
             {"skipped", section(results.skipped, skipped)}});
}

}  // namespace lemmata
