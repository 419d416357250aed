#include <cmath>
#include <unordered_map>

#include "lemmata/reports/json.hpp"
#include "lemmata/reports/json/fields.hpp"
#include "lemmata/reports/json/value.hpp"

namespace lemmata::json {
namespace {

/// As one class, so that the overloads can call each other in any order.
struct Writer {
  /// Counts read as 12, not 12.0.
  static Value encode(double value) {
    if (value == std::floor(value) && std::abs(value) < 0x1p53)
      return static_cast<std::int64_t>(value);
    return value;
  }

  static Value encode(const std::string& text) { return text; }

  template <std::integral Integer>
  static Value encode(Integer value) {
    return value;
  }

  template <class Enum>
  requires std::is_enum_v<Enum>
  static Value encode(Enum value) { return std::string(word(value)); }

  template <class Item>
  static Value encode(const std::optional<Item>& item) {
    return encode(*item);
  }

  template <class Item>
  static Value encode(const std::vector<Item>& items) {
    if constexpr (kIsNamed<Item>) {
      return encode_named(items);
    } else {
      Value::array_t array;
      array.reserve(items.size());
      for (const Item& item : items) array.push_back(encode(item));
      return array;
    }
  }

  template <HasFields Record>
  static Value encode(const Record& record) {
    Members members;
    add_fields(record, kFields<Record>, members);
    return members;
  }

  static Value encode(const Series& series) {
    const auto same = [](double a, double b) {
      return a == b || (!std::isfinite(a) && !std::isfinite(b));
    };
    const bool certain = std::ranges::all_of(
        series.points, [&same](const Point& p) { return same(p.low, p.y) && same(p.high, p.y); });
    Columns columns{series.label, series.style};
    for (const Point& point : series.points) {
      columns.x.push_back(point.x);
      columns.y.push_back(point.y);
      if (certain) continue;
      columns.low.push_back(point.low);
      columns.high.push_back(point.high);
    }
    return encode(columns);
  }

  static std::pair<std::string, Value> member(const Figure& figure) {
    return {figure.name, std::visit([](const auto& value) { return encode(value); }, figure.value)};
  }

  static std::pair<std::string, Value> member(const WitnessValue& value) {
    if (value.shape == WitnessValue::Shape::kMatrix) return {value.name, encode(value.rows)};
    if (value.shape == WitnessValue::Shape::kVector) return {value.name, encode(value.rows.at(0))};
    return {value.name, encode(value.rows.at(0).at(0))};
  }

  template <class Second>
  static std::pair<std::string, Value> member(const std::pair<std::string, Second>& pair) {
    return {pair.first, encode(pair.second)};
  }

  /// A name that comes twice keeps its last value.
  template <class Item>
  static Value encode_named(const std::vector<Item>& items) {
    Members members;
    std::unordered_map<std::string, std::size_t> places;
    for (const Item& item : items) {
      auto named = member(item);
      const std::size_t place = places.emplace(named.first, members.size()).first->second;
      members.resize(places.size());
      members.at(place) = std::move(named);
    }
    return members;
  }

  template <Presence presence, class Record, class Member>
  static void add_field(const Record& record, Field<presence, Record, Member> field,
                        Members& members) {
    const Member& value = record.*field.member;
    if constexpr (presence == Presence::kIfSet) {
      if (!is_set(value)) return;
    }
    members.emplace_back(field.name, encode(value));
  }

  template <class Record, class Fields>
  static void add_fields(const Record& record, const Fields& fields, Members& members) {
    std::apply([&](auto... field) { (add_field(record, field, members), ...); }, fields);
  }

  template <class Item>
  static bool is_set(const std::optional<Item>& item) {
    return item.has_value();
  }

  template <class Container>
  static bool is_set(const Container& container) {
    return !container.empty();
  }
};

void add_curves(const Curves& curves, Members& document) {
  Members members;
  std::vector<std::string> logarithmic;
  if (!curves.steps.empty()) members.emplace_back(curves.step_name, Writer::encode(curves.steps));
  for (const Curves::Quantity& quantity : curves.quantities) {
    members.emplace_back(quantity.name, Writer::encode(quantity.by_seed));
    if (quantity.logarithmic) logarithmic.push_back(quantity.name);
  }
  document.emplace_back("curves", std::move(members));
  if (!logarithmic.empty()) document.emplace_back("log_curves", Writer::encode(logarithmic));
}

std::string text_of(const Value& value, int indent) {
  return value.dump(indent, ' ', false, Value::error_handler_t::replace);
}

}  // namespace
}  // namespace lemmata::json

namespace lemmata {

std::string to_json(const Results& results) {
  using json::Writer;
  json::Members document;
  document.emplace_back("format", kResultsFormat);
  Writer::add_fields(results, json::kSettings, document);
  if (results.scenario) {
    Writer::add_fields(*results.scenario, json::kScenario, document);
    json::add_curves(results.scenario->curves, document);
  } else {
    Writer::add_fields(results, json::kClaims, document);
  }
  Writer::add_fields(results, json::kRest, document);
  return json::text_of(std::move(document), 1) + '\n';
}

std::string to_json(const ClaimResult& claim) {
  return json::text_of(json::Writer::encode(claim), -1);
}

std::string to_json(const Comparison& comparison) {
  return json::text_of(json::Writer::encode(comparison), 1) + '\n';
}

std::string valid_utf8(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return std::string(text);
  return json::Value::parse(json::text_of(std::string(text), -1)).get<std::string>();
}

}  // namespace lemmata
