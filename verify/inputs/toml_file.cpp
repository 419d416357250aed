#include "lemmata/inputs/toml_file.hpp"

#include <fmt/format.h>

#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/inputs/file.hpp"

namespace lemmata {

toml::table read_toml(const std::filesystem::path& path) {
  return parse_toml(read_file(path), path.string());
}

toml::table parse_toml(std::string_view text, const std::string& origin) {
  try {
    return toml::parse(text, origin);
  } catch (const toml::parse_error& error) {
    throw BadInput(fmt::format("{}: {}", place_of(error.source()), error.description()));
  }
}

std::string place_of(const toml::source_region& region) {
  return fmt::format("{}:{}:{}", region.path ? *region.path : "", region.begin.line,
                     region.begin.column);
}

}  // namespace lemmata
