#pragma once

// Decodes a JSON value into any type of fields.hpp, or throws Damage with the place and the cause.

#include <cmath>
#include <string>
#include <unordered_set>

#include <fmt/format.h>

#include "lemmata/reports/json/fields.hpp"
#include "lemmata/reports/json/value.hpp"

namespace lemmata::json {

/// A wrong value. Each level that it passes puts its own step in front of `place`.
struct Damage : std::exception {
  std::string place;
  std::string cause;

  explicit Damage(std::string why) : cause(std::move(why)) {}
};

inline void require(bool condition, const char* cause) {
  if (!condition) throw Damage(cause);
}

template <class Step, class Body>
void within(const Step& step, const Body& body) {
  try {
    body();
  } catch (Damage& damage) {
    damage.place.insert(
        0, std::is_integral_v<Step> ? fmt::format("[{}]", step) : fmt::format(".{}", step));
    throw;
  }
}

inline const Members& members_of(const Value& value) {
  require(value.is_object(), "must be an object");
  const auto& members = value.get_ref<const Members&>();
  std::unordered_set<std::string_view> names;
  for (const auto& member : members) {
    if (!names.insert(member.first).second)
      throw Damage(fmt::format("has '{}' twice", member.first));
  }
  return members;
}

inline const Value* find(const Members& members, std::string_view name) {
  for (const auto& member : members) {
    if (member.first == name) return &member.second;
  }
  return nullptr;
}

inline bool holds_arrays(const Value& value) {
  return value.is_array() && !value.empty() && value.front().is_array();
}

/// As one class, so that the overloads can call each other in any order.
struct Reader {
  static void decode(const Value& value, double& number) {
    require(value.is_number() || value.is_null(), "must be a number");
    number = value.is_null() ? std::nan("") : value.get<double>();
  }

  static void decode(const Value& value, std::string& text) {
    require(value.is_string(), "must be text");
    text = value.get_ref<const std::string&>();
  }

  static void decode(const Value& value, bool& flag) {
    require(value.is_boolean(), "must be true or false");
    flag = value.get<bool>();
  }

  template <std::integral Integer>
  static void decode(const Value& value, Integer& count) {
    require(value.is_number_unsigned(), "must be a whole number, not negative");
    require(std::in_range<Integer>(value.get<std::uint64_t>()), "is too large");
    count = value.get<Integer>();
  }

  template <class Enum>
  requires std::is_enum_v<Enum>
  static void decode(const Value& value, Enum& choice) {
    std::string text;
    decode(value, text);
    const std::optional<Enum> known = from_word<Enum>(text);
    if (!known) {
      throw Damage(fmt::format("is '{}', not one of {}", text, fmt::join(kWords<Enum>, ", ")));
    }
    choice = *known;
  }

  template <class Item>
  static void decode(const Value& value, std::optional<Item>& item) {
    item = Item{};
    decode(value, *item);
  }

  template <class Item>
  static void decode(const Value& value, std::vector<Item>& items) {
    if constexpr (kIsNamed<Item>) {
      for (const auto& named : members_of(value)) {
        within(named.first, [&] { member(named.first, named.second, items.emplace_back()); });
      }
    } else {
      require(value.is_array(), "must be an array");
      items.resize(value.size());
      for (std::size_t i = 0; i < items.size(); ++i) within(i, [&] { decode(value[i], items[i]); });
    }
  }

  template <HasFields Record>
  static void decode(const Value& value, Record& record) {
    take_fields(members_of(value), kFields<Record>, record);
  }

  static void decode(const Value& value, Series& series) {
    Columns columns;
    decode(value, columns);
    if (columns.low.empty()) columns.low = columns.y;
    if (columns.high.empty()) columns.high = columns.y;
    const std::size_t size = columns.x.size();
    require(columns.y.size() == size && columns.low.size() == size && columns.high.size() == size,
            "has arrays of different lengths");
    series = {columns.label, columns.style};
    for (std::size_t i = 0; i < size; ++i) {
      series.points.push_back({columns.x[i], columns.y[i],
                               std::isnan(columns.low[i]) ? -HUGE_VAL : columns.low[i],
                               std::isnan(columns.high[i]) ? HUGE_VAL : columns.high[i]});
    }
  }

  static void member(const std::string& name, const Value& value, Figure& figure) {
    figure.name = name;
    if (value.is_string()) figure.value = std::string();
    if (value.is_array()) figure.value = std::vector<double>();
    std::visit([&value](auto& alternative) { decode(value, alternative); }, figure.value);
  }

  static void member(const std::string& name, const Value& value, WitnessValue& witness) {
    if (holds_arrays(value)) {
      witness = {name, WitnessValue::Shape::kMatrix};
      decode(value, witness.rows);
      const auto differ = [](const auto& a, const auto& b) { return a.size() != b.size(); };
      require(std::ranges::adjacent_find(witness.rows, differ) == witness.rows.end(),
              "has rows of different lengths");
    } else if (value.is_array()) {
      witness = {name, WitnessValue::Shape::kVector};
      decode(value, witness.rows.emplace_back());
    } else {
      witness = {name, WitnessValue::Shape::kScalar};
      decode(value, witness.rows.emplace_back().emplace_back());
    }
  }

  template <class Second>
  static void member(const std::string& name, const Value& value,
                     std::pair<std::string, Second>& pair) {
    pair.first = name;
    decode(value, pair.second);
  }

  template <Presence presence, class Record, class Member>
  static void take_field(const Members& members, Field<presence, Record, Member> field,
                         Record& record) {
    if (const Value* value = find(members, field.name)) {
      within(field.name, [&] { decode(*value, record.*field.member); });
    } else if (presence == Presence::kRequired) {
      throw Damage(fmt::format("has no '{}'", field.name));
    }
  }

  template <class Fields, class Record>
  static void take_fields(const Members& members, const Fields& fields, Record& record) {
    std::apply([&](auto... field) { (take_field(members, field, record), ...); }, fields);
  }
};

}  // namespace lemmata::json
