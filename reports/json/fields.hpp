#pragma once

// The fields of results.json, in their order, for both the writer and the reader.

#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "lemmata/reports/comparison.hpp"
#include "lemmata/reports/results.hpp"

namespace lemmata {

template <>
inline constexpr auto kWords<Series::Style> =
    std::to_array<std::string_view>({"measured", "curve", "predicted", "unresolved"});

namespace json {

enum class Presence {
  kRequired,  ///< A document without it is damaged.
  kAlways,    ///< Always written.
  kIfSet,     ///< Written unless it is empty.
};

template <Presence presence, class Record, class Member>
struct Field {
  const char* name;
  Member Record::*member;
};

template <class Record, class Member>
constexpr auto required(const char* name, Member Record::*member) {
  return Field<Presence::kRequired, Record, Member>{name, member};
}

template <class Record, class Member>
constexpr auto always(const char* name, Member Record::*member) {
  return Field<Presence::kAlways, Record, Member>{name, member};
}

template <class Record, class Member>
constexpr auto if_set(const char* name, Member Record::*member) {
  return Field<Presence::kIfSet, Record, Member>{name, member};
}

template <class Record>
inline constexpr std::nullptr_t kFields = nullptr;

template <class Record>
concept HasFields = !std::is_null_pointer_v<decltype(kFields<Record>)>;

/// An item with a name and a value. A list of them is written as one object.
template <class Item>
inline constexpr bool kIsNamed = std::is_same_v<Item, Figure> || std::is_same_v<Item, WitnessValue>;
template <class Second>
inline constexpr bool kIsNamed<std::pair<std::string, Second>> = true;

/// A Series as it is stored: by columns, with `low` and `high` only if a point is uncertain.
struct Columns {
  std::string label;
  Series::Style style = Series::Style::kMeasured;
  std::vector<double> x;
  std::vector<double> y;
  std::vector<double> low;
  std::vector<double> high;
};

template <>
inline constexpr auto kFields<Columns> = std::tuple(
    always("label", &Columns::label), always("style", &Columns::style), required("x", &Columns::x),
    required("y", &Columns::y), if_set("low", &Columns::low), if_set("high", &Columns::high));

template <>
inline constexpr auto kFields<Axis> = std::tuple(always("label", &Axis::label),
                                                 always("log", &Axis::logarithmic));

template <>
inline constexpr auto kFields<Plot> = std::tuple(always("title", &Plot::title),
                                                 always("x", &Plot::x), always("y", &Plot::y),
                                                 always("series", &Plot::series));

template <>
inline constexpr auto kFields<ReportTable> = std::tuple(always("title", &ReportTable::title),
                                                        always("header", &ReportTable::header),
                                                        always("rows", &ReportTable::rows));

template <>
inline constexpr auto kFields<CaseCounts> = std::tuple(always("fast", &CaseCounts::fast),
                                                       always("reference", &CaseCounts::reference));

template <>
inline constexpr auto kFields<Coverage::Reach> = std::tuple(
    required("variable", &Coverage::Reach::variable), required("least", &Coverage::Reach::least),
    required("greatest", &Coverage::Reach::greatest));

template <>
inline constexpr auto kFields<Coverage> = std::tuple(always("tried", &Coverage::tried),
                                                     always("met", &Coverage::met),
                                                     always("sizes", &Coverage::sizes),
                                                     always("scales", &Coverage::scales),
                                                     always("untested", &Coverage::untested));

template <>
inline constexpr auto kFields<CheckResult> = std::tuple(always("name", &CheckResult::name),
                                                        always("method", &CheckResult::method),
                                                        required("verdict", &CheckResult::verdict),
                                                        always("reason", &CheckResult::reason));

template <>
inline constexpr auto kFields<ControlResult> = std::tuple(
    always("statement", &ControlResult::statement), required("verdict", &ControlResult::verdict),
    always("reason", &ControlResult::reason), if_set("witness", &ControlResult::witness));

template <>
inline constexpr auto kFields<Gate> = std::tuple(required("figure", &Gate::figure),
                                                 always("absolute", &Gate::absolute),
                                                 always("relative", &Gate::relative));

template <>
inline constexpr auto kFields<CoqTheorem> = std::tuple(always("file", &CoqTheorem::file),
                                                       required("name", &CoqTheorem::name),
                                                       always("checked", &CoqTheorem::checked),
                                                       if_set("source", &CoqTheorem::source));

template <>
inline constexpr auto kFields<Paper> = std::tuple(required("name", &Paper::name),
                                                  always("citation", &Paper::citation));

// clang-format off
template <>
inline constexpr auto kFields<ClaimResult> = std::tuple(
    required("id", &ClaimResult::id),
    always("title", &ClaimResult::title),
    always("source", &ClaimResult::source),
    if_set("paper", &ClaimResult::paper),
    if_set("basis", &ClaimResult::basis),
    always("statement", &ClaimResult::statement),
    if_set("hypotheses", &ClaimResult::hypotheses),
    required("verdict", &ClaimResult::verdict),
    always("evidence", &ClaimResult::evidence),
    always("expect", &ClaimResult::expect),
    required("ok", &ClaimResult::ok),
    always("reason", &ClaimResult::reason),
    if_set("finding", &ClaimResult::finding),
    if_set("fault", &ClaimResult::fault),
    always("cases", &ClaimResult::cases),
    if_set("coverage", &ClaimResult::coverage),
    if_set("tier_gap", &ClaimResult::tier_gap),
    if_set("ulps", &ClaimResult::ulps),
    always("figures", &ClaimResult::figures),
    if_set("gates", &ClaimResult::gates),
    if_set("witness", &ClaimResult::witness),
    if_set("witness_claim", &ClaimResult::witness_claim),
    if_set("control", &ClaimResult::control),
    if_set("checks", &ClaimResult::checks),
    if_set("plots", &ClaimResult::plots),
    if_set("tables", &ClaimResult::tables),
    if_set("theorems", &ClaimResult::theorems),
    if_set("not_exported", &ClaimResult::not_exported),
    always("command", &ClaimResult::command));
// clang-format on

template <>
inline constexpr auto kFields<SkippedClaim> = std::tuple(required("id", &SkippedClaim::id),
                                                         always("reason", &SkippedClaim::reason));

template <>
inline constexpr auto kFields<Shard> = std::tuple(required("index", &Shard::index),
                                                  required("count", &Shard::count),
                                                  required("selection", &Shard::selection),
                                                  if_set("fingerprints", &Shard::fingerprints));

template <>
inline constexpr auto kFields<Regression> = std::tuple(required("id", &Regression::id),
                                                       always("reason", &Regression::reason));

template <>
inline constexpr auto kFields<Comparison> = std::tuple(always("compared", &Comparison::compared),
                                                       always("regressions",
                                                              &Comparison::regressions),
                                                       always("changes", &Comparison::changes));

// The top level is `format`, then kSettings, then kClaims or kScenario with its curves, then kRest.

inline constexpr auto kSettings =
    std::tuple(always("version", &Results::version), always("seed", &Results::seed),
               required("effort", &Results::effort), always("bits", &Results::bits));

inline constexpr auto kClaims =
    std::tuple(required("claims", &Results::claims), always("skipped", &Results::skipped),
               if_set("shard", &Results::shard));

inline constexpr auto kScenario = std::tuple(
    required("scenario", &ScenarioRecord::name), always("tier", &ScenarioRecord::tier),
    always("settings", &ScenarioRecord::settings), if_set("plots", &ScenarioRecord::plots));

inline constexpr auto kRest =
    std::tuple(if_set("figures", &Results::figures), if_set("regressions", &Results::regressions),
               always("timing", &Results::seconds));

}  // namespace json
}  // namespace lemmata
