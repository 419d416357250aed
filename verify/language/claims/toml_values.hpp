#pragma once

// The values of a claim file. Each reader throws BadInput, naming the place, at a wrong one.

#include <optional>
#include <string>
#include <vector>

#include "lemmata/inputs/toml_file.hpp"
#include "lemmata/language/core/source.hpp"

namespace lemmata::language {

BadInput mistake(const toml::source_region& where, std::string_view message);

Source source_of(const toml::node& node, std::string_view key);

/// One string, or a list of them.
std::vector<Source> sources_of(const toml::table& table, std::string_view key);

/// Empty if the key is absent.
std::string text_of(const toml::table& table, std::string_view key);

/// `what` names the enumeration in a message.
template <class Enum>
std::optional<Enum> word_of(const toml::table& table, std::string_view key, std::string_view what) {
  if (!table.contains(key)) return std::nullopt;
  const std::string text = text_of(table, key);
  try {
    return parse_word<Enum>(what, text);
  } catch (const BadInput& error) {
    throw mistake(table.get(key)->source(), error.what());
  }
}

void require_known_keys(const toml::table& table, const std::vector<std::string>& keys);

}  // namespace lemmata::language
