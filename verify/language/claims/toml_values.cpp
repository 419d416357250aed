#include "lemmata/language/claims/toml_values.hpp"

#include <fmt/format.h>

namespace lemmata::language {

BadInput mistake(const toml::source_region& where, std::string_view message) {
  return BadInput{fmt::format("{}: {}", place_of(where), message)};
}

Source source_of(const toml::node& node, std::string_view key) {
  if (!node.is_string())
    throw mistake(node.source(), fmt::format("'{}' needs text in quotes.", key));
  const toml::source_region& where = node.source();
  Source source{node.as_string()->get(), *where.path, static_cast<int>(where.begin.line),
                static_cast<int>(where.begin.column) + 1};
  const auto lines = static_cast<int>(std::ranges::count(source.text, '\n'));
  // A line break right after the opening quotes is not part of the text.
  if (static_cast<int>(where.end.line) - lines > source.line) {
    ++source.line;
    source.column = 1;
  }
  return source;
}

std::vector<Source> sources_of(const toml::table& table, std::string_view key) {
  const toml::node* node = table.get(key);
  if (node == nullptr) return {};
  if (!node->is_array()) return {source_of(*node, key)};
  std::vector<Source> sources;
  for (const toml::node& item : *node->as_array()) sources.push_back(source_of(item, key));
  return sources;
}

std::string text_of(const toml::table& table, std::string_view key) {
  return table.contains(key) ? source_of(*table.get(key), key).text : "";
}

void require_known_keys(const toml::table& table, const std::vector<std::string>& keys) {
  for (const auto& [key, value] : table) {
    if (std::ranges::find(keys, key.str()) == keys.end())
      throw mistake(key.source(), unknown("key", key.str(), keys).what());
  }
}

}  // namespace lemmata::language
