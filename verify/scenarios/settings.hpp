#pragma once

#include <filesystem>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lemmata/inputs/bad_input.hpp"

namespace lemmata {

/// The numbers that a key takes.
struct NumberRange {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
  bool open_low = false;
  bool open_high = false;
  bool whole = false;

  static NumberRange integers(int low, int high) {
    return {.low = 1.0 * low, .high = 1.0 * high, .whole = true};
  }
  static NumberRange closed(double low, double high) { return {low, high}; }
  static NumberRange open(double low, double high) { return {low, high, true, true}; }

  [[nodiscard]] bool contains(double value) const;
  /// As "a number in (0, 1)".
  [[nodiscard]] std::string describe() const;
};

/// The whole numbers from 1.
inline NumberRange up_to(int most) { return NumberRange::integers(1, most); }

/// One setting of a scenario. It takes a number in its range, or one of its words in any letter
/// case. With neither it takes any text, or a list, which the scenario checks.
struct Key {
  std::string name;
  std::string fallback;  ///< The default, as it would be typed.
  std::string help;
  std::optional<NumberRange> range;
  std::vector<std::string> words;

  /// The first word is the default.
  static Key choice(std::string name, std::vector<std::string> words, std::string help) {
    return {std::move(name), words.front(), std::move(help), std::nullopt, words};
  }
  static Key flag(std::string name, std::string help) {
    return choice(std::move(name), {"false", "true"}, std::move(help));
  }
};

/// What the user gave for a key: text, or from a scenario file also a list of such values.
struct SettingValue {
  std::string text;
  std::optional<std::vector<SettingValue>> items;
  std::string place;             ///< As "run.toml:3:7". Empty on the command line.
  std::filesystem::path folder;  ///< What a file name in it is relative to.

  /// An error that starts with the place.
  [[nodiscard]] BadInput error(const std::string& message) const;
};

/// The values of a scenario's keys, each checked when it is set.
class Settings {
 public:
  explicit Settings(std::vector<Key> keys);

  /// Throws BadInput for an unknown key or a value that the key does not take. Letter case, and
  /// dashes for underscores, make no difference to a key's name.
  void set(const std::string& name, SettingValue value);

  [[nodiscard]] const SettingValue& value(const std::string& name) const {
    return values_.at(name);
  }
  [[nodiscard]] const std::string& text(const std::string& name) const { return value(name).text; }
  [[nodiscard]] bool flag(const std::string& name) const { return text(name) == "true"; }
  [[nodiscard]] double number(const std::string& name) const {
    return parse_number(name, text(name));
  }
  [[nodiscard]] int integer(const std::string& name) const {
    return static_cast<int>(number(name));
  }
  [[nodiscard]] std::filesystem::path path(const std::string& name) const {
    return value(name).folder / text(name);
  }

  /// Whether the user set it.
  [[nodiscard]] bool given(const std::string& name) const;

  /// Every key that has a value, in order, with that value as text.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> all() const;

 private:
  std::vector<Key> keys_;
  std::map<std::string, SettingValue> values_;
  std::vector<std::string> given_;
};

/// One entry for each key, with what it takes and its default.
std::string describe_keys(const std::vector<Key>& keys);

}  // namespace lemmata
