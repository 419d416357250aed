#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include <toml++/toml.h>

namespace lemmata {

/// The parsed file, with each key as folded_key spells it.
/// Throws BadInput, naming the place, if it cannot be read or is not TOML.
toml::table read_toml(const std::filesystem::path& path);

/// The same for text, whose places are named after `origin`.
toml::table parse_toml(std::string_view text, const std::string& origin);

/// A string or a number as it would be typed on the command line. A float comes out as its shortest
/// decimal, which is the one that was written if that has at most 15 digits.
std::optional<std::string> typed_text(const toml::node& node);

/// As "claims.toml:3:7", to start a message with.
std::string place_of(const toml::source_region& region);

}  // namespace lemmata
