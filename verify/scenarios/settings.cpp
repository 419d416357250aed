#include "lemmata/scenarios/settings.hpp"

#include <cmath>

#include <fmt/format.h>

namespace lemmata {
namespace {

std::string what_it_takes(const Key& key) {
  std::vector<std::string> options = key.words;
  if (key.range) options.insert(options.begin(), key.range->describe());
  return fmt::format("{}", fmt::join(options, key.range ? " or " : ", "));
}

/// The text of the value, with a word in its own spelling.
std::string checked_text(const Key& key, const SettingValue& value) {
  if (!key.range && key.words.empty()) return value.text;
  const auto word = std::ranges::find(key.words, folded_key(value.text), folded_key);
  if (word != key.words.end()) return *word;
  if (!key.range) throw value.error(unknown(key.name, value.text, key.words).what());
  const std::optional<double> number = read_number(value.text);
  if (number && key.range->contains(*number)) return value.text;
  throw value.error(
      fmt::format("{} must be {}, not '{}'.", key.name, what_it_takes(key), value.text));
}

}  // namespace

bool NumberRange::contains(double value) const {
  return (open_low ? value > low : value >= low) && (open_high ? value < high : value <= high) &&
         (!whole || value == std::floor(value));
}

std::string NumberRange::describe() const {
  if (whole) return fmt::format("a whole number from {:.0f} to {:.0f}", low, high);
  if (std::isinf(low) && std::isinf(high)) return "a number";
  return fmt::format("a number in {}{:g}, {:g}{}", open_low || std::isinf(low) ? '(' : '[', low,
                     high, open_high || std::isinf(high) ? ')' : ']');
}

BadInput SettingValue::error(const std::string& message) const {
  return BadInput{place.empty() ? message : place + ": " + message};
}

Settings::Settings(std::vector<Key> keys) : keys_(std::move(keys)) {
  for (const Key& key : keys_) values_[key.name] = {key.fallback};
}

void Settings::set(const std::string& name, SettingValue value) {
  const auto key = std::ranges::find(keys_, folded_key(name), &Key::name);
  if (key == keys_.end()) {
    std::vector<std::string> names(keys_.size());
    std::ranges::transform(keys_, names.begin(), &Key::name);
    throw value.error(unknown("key", name, names).what());
  }
  value.text = checked_text(*key, value);
  values_[key->name] = std::move(value);
  given_.push_back(key->name);
}

bool Settings::given(const std::string& name) const {
  return std::ranges::count(given_, folded_key(name)) > 0;
}

std::vector<std::pair<std::string, std::string>> Settings::all() const {
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const Key& key : keys_) {
    if (!text(key.name).empty()) pairs.emplace_back(key.name, text(key.name));
  }
  return pairs;
}

std::string describe_keys(const std::vector<Key>& keys) {
  std::string text;
  for (const Key& key : keys) {
    text += fmt::format("  {}{}{}\n      {}", key.name, key.fallback.empty() ? "" : " = ",
                        key.fallback, key.help);
    const std::string takes = what_it_takes(key);
    text += takes.empty() ? "\n" : fmt::format(" ({})\n", takes);
  }
  return text;
}

}  // namespace lemmata
