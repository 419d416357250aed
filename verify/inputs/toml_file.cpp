#include "lemmata/inputs/toml_file.hpp"

#include <fmt/format.h>

#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/inputs/file.hpp"

namespace lemmata {

toml::table read_toml(const std::filesystem::path& path) {
  try {
    return toml::parse(read_file(path), path.string());
  } catch (const toml::parse_error& error) {
    throw BadInput(fmt::format("{}: {}", place_of(error.source()), error.description()));
  }
}

std::string place_of(const toml::source_region& region) {
  return fmt::format("{}:{}:{}", region.path ? *region.path : "", region.begin.line,
                     region.begin.column);
}

}  // namespace lemmata
