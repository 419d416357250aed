#include "lemmata/inputs/toml_file.hpp"

#include <fmt/format.h>

#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/inputs/file.hpp"

namespace lemmata {
namespace {

/// The end of the string or the comment that starts at `at`.
std::size_t end_of_text(std::string_view text, std::size_t at) {
  const char mark = text[at];
  if (mark == '#') return std::min(text.find('\n', at), text.size());
  const std::string triple(3, mark);
  const bool multiline = text.substr(at).starts_with(triple);
  for (at += multiline ? triple.size() : 1; at < text.size(); ++at) {
    if (mark == '"' && text[at] == '\\') {
      ++at;
    } else if (!multiline && text[at] == mark) {
      return at + 1;
    } else if (multiline && text.substr(at).starts_with(triple)) {
      // Quotes of the string's own may come just before its last three.
      return std::min(text.find_first_not_of(mark, at), text.size());
    }
  }
  return text.size();
}

/// toml++ recurses once for each part of a dotted key, without a limit. Outside strings and
/// comments, only a key can have several points in one item.
void refuse_deep_keys(std::string_view text, const std::string& origin) {
  constexpr int kMostParts = 1000;
  int parts = 1;
  for (std::size_t at = 0; at < text.size();) {
    const char letter = text[at];
    at = letter == '"' || letter == '\'' || letter == '#' ? end_of_text(text, at) : at + 1;
    if (letter == '\n' || letter == '=' || letter == ',') parts = 1;
    if (letter == '.' && ++parts > kMostParts)
      throw BadInput(fmt::format("{}: a key has over {} dotted parts.", origin, kMostParts));
  }
}

/// Respells the keys of the table, and of the tables inside it.
void fold_keys(toml::table& table) {
  std::vector<toml::key> keys;
  for (const auto& [key, value] : table) {
    keys.push_back(key);
    if (value.is_table()) fold_keys(*value.as_table());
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
