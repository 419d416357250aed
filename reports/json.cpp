#include "lemmata/reports/json.hpp"

#include <cmath>

#include <nlohmann/json.hpp>

namespace lemmata {

template <>
inline constexpr auto kWords<Series::Style> =
    std::to_array<std::string_view>({"measured", "curve", "predicted", "unresolved"});

namespace {

using Json = nlohmann::ordered_json;

/// Counts read as 12, not 12.0.
Json number(double value) {
  if (value == std::floor(value) && std::abs(value) < 0x1p53)
    return static_cast<std::int64_t>(value);
  return value;
}

Json encode(const std::vector<Figure>& figures) {
  Json object = Json::object();
  for (const Figure& figure : figures) {
    const auto* value = std::get_if<double>(&figure.value);
    const auto as_it_is = [](const auto& text_or_list) { return Json(text_or_list); };
    object[figure.name] = value != nullptr ? number(*value) : std::visit(as_it_is, figure.value);
  }
  return object;
}

Json encode(const WitnessValue& value) {
  if (value.shape == WitnessValue::Shape::kScalar) return value.rows.at(0).at(0);
  if (value.shape == WitnessValue::Shape::kVector) return value.rows.at(0);
  Json rows = Json::array();
  for (const auto& row : value.rows) rows.push_back(row);
  return rows;
}

Json encode(const Witness& witness) {
  Json object = Json::object();
  for (const WitnessValue& value : witness) object[value.name] = encode(value);
  return object;
}

Json encode(const Series& series) {
  const auto column = [&series](double Point::*member) {
    Json values = Json::array();
    for (const Point& point : series.points) values.push_back(number(point.*member));
    return values;
  };
  Json object{{"label", series.label},
              {"style", word(series.style)},
              {"x", column(&Point::x)},
              {"y", column(&Point::y)}};
  if (std::ranges::any_of(series.points, [](const Point& p) { return p.low < p.high; })) {
    object["low"] = column(&Point::low);
    object["high"] = column(&Point::high);
  }
  return object;
}

Json encode(const Plot& plot) {
  const auto axis = [](const Axis& a) { return Json{{"label", a.label}, {"log", a.logarithmic}}; };
  Json series = Json::array();
  for (const Series& one : plot.series) series.push_back(encode(one));
  return {{"title", plot.title}, {"x", axis(plot.x)}, {"y", axis(plot.y)}, {"series", series}};
}

Json encode(const CheckResult& check) {
  return {{"name", check.name},
          {"method", check.method},
          {"verdict", word(check.verdict)},
          {"reason", check.reason}};
}

Json encode(const ControlResult& control) {
  Json object{{"statement", control.statement},
              {"verdict", word(control.verdict)},
              {"reason", control.reason}};
  if (!control.witness.empty()) object["witness"] = encode(control.witness);
  return object;
}

Json encode(const ClaimResult& claim) {
  Json object{{"id", claim.id}, {"title", claim.title}, {"source", claim.source}};
  if (claim.basis) object["basis"] = word(*claim.basis);
  object["statement"] = claim.statement;
  object["verdict"] = word(claim.verdict);
  object["evidence"] = word(claim.evidence);
  object["expect"] = word(claim.expect);
  object["ok"] = claim.ok;
  object["reason"] = claim.reason;
  if (!claim.fault.empty()) object["fault"] = claim.fault;
  object["cases"] = {{"fast", claim.cases.fast}, {"reference", claim.cases.reference}};
  if (claim.tier_gap) object["tier_gap"] = *claim.tier_gap;
  object["figures"] = encode(claim.figures);
  if (!claim.witness.empty()) object["witness"] = encode(claim.witness);
  if (claim.control) object["control"] = encode(*claim.control);
  for (const CheckResult& check : claim.checks) object["checks"].push_back(encode(check));
  for (const Plot& plot : claim.plots) object["plots"].push_back(encode(plot));
  for (const ReportTable& table : claim.tables) {
    Json rows = Json::array();
    for (const auto& row : table.rows) rows.push_back(row);
    object["tables"].push_back({{"title", table.title}, {"header", table.header}, {"rows", rows}});
  }
  object["command"] = claim.command;
  return object;
}

void add_scenario(const ScenarioRecord& scenario, Json& document) {
  document["scenario"] = scenario.name;
  document["tier"] = scenario.tier;
  for (const auto& [key, value] : scenario.settings) document["settings"][key] = value;
  document["curves"] = Json::object();
  if (!scenario.curves.steps.empty()) {
    Json& steps = document["curves"][scenario.curves.step_name];
    for (const double step : scenario.curves.steps) steps.push_back(number(step));
  }
  for (const Curves::Quantity& quantity : scenario.curves.quantities) {
    document["curves"][quantity.name] = quantity.by_seed;
  }
  for (const Plot& plot : scenario.plots) document["plots"].push_back(encode(plot));
}

}  // namespace

std::string to_json(const Results& results) {
  Json document{{"format", kResultsFormat}, {"version", results.version},
                {"seed", results.seed},     {"effort", word(results.effort)},
                {"bits", results.bits},     {"claims", Json::array()},
                {"skipped", Json::array()}, {"timing", Json::object()}};
  for (const ClaimResult& claim : results.claims) document["claims"].push_back(encode(claim));
  for (const SkippedClaim& claim : results.skipped) {
    document["skipped"].push_back({{"id", claim.id}, {"reason", claim.reason}});
  }
  if (!results.figures.empty()) document["figures"] = encode(results.figures);
  if (results.scenario) {
    document.erase("claims");
    document.erase("skipped");
    add_scenario(*results.scenario, document);
  }
  for (const auto& [id, seconds] : results.seconds) document["timing"][id] = seconds;
  return document.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace lemmata
