#include "lemmata/inputs/toml_file.hpp"

#include <fmt/format.h>

#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/inputs/file.hpp"

namespace lemmata {
namespace {

/// toml++ recurses once for each part of a dotted key, without a limit. The marks that end the
/// count come between the decimals of any long list or formula.
void refuse_deep_keys(std::string_view text, const std::string& origin) {
  constexpr int kMostParts = 1000;
  int parts = 1;
  for (const char letter : text) {
    if (std::string_view("\n=,+*").find(letter) != std::string_view::npos) parts = 1;
    if (letter == '.' && ++parts > kMostParts)
      throw BadInput(fmt::format("{}: a key has over {} dotted parts.", origin, kMostParts));
  }
}

/// Respells the keys of the table, and of those in its [[lists]].
void fold_keys(toml::table& table) {
  std::vector<toml::key> keys;
  for (const auto& [key, value] : table) {
    keys.push_back(key);
    if (!value.is_array_of_tables()) continue;
    for (toml::node& item : *value.as_array()) fold_keys(*item.as_table());
  }
  for (const toml::key& key : keys) {
    const std::string name = folded_key(key.str());
    if (name == key.str()) continue;
    if (table.contains(name))
      throw BadInput(fmt::format("{}: '{}' is set twice.", place_of(key.source()), name));
    table.insert(toml::key(name, key.source()), std::move(table.at(key.str())));
    table.erase(key.str());
  }
}

}  // namespace

toml::table read_toml(const std::filesystem::path& path) {
  return parse_toml(read_file(path), path.string());
}

toml::table parse_toml(std::string_view text, const std::string& origin) {
  refuse_deep_keys(text, origin);
  try {
    toml::table file = toml::parse(text, origin);
    fold_keys(file);
    return file;
  } catch (const toml::parse_error& error) {
    throw BadInput(fmt::format("{}: {}", place_of(error.source()), error.description()));
  }
}

std::optional<std::string> typed_text(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* integer = node.as_integer()) return fmt::to_string(integer->get());
  if (const auto* number = node.as_floating_point()) return fmt::to_string(number->get());
  return std::nullopt;
}

std::string place_of(const toml::source_region& region) {
  return fmt::format("{}:{}:{}", region.path ? *region.path : "", region.begin.line,
                     region.begin.column);
}

}  // namespace lemmata
