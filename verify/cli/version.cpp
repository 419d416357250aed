#include "lemmata/cli/version.hpp"

#include <array>
#include <string_view>

#include "lemmata/inputs/file.hpp"

namespace lemmata::cli {

std::string version() { return LEMMATA_VERSION; }

std::string build_key() {
  std::ifstream program = open_file("/proc/self/exe");
  std::array<char, 1 << 16> block{};
  std::size_t key = 0;
  while (program.read(block.data(), block.size()).gcount() > 0) {
    const std::string_view bytes(block.data(), program.gcount());
    key = 31 * key + std::hash<std::string_view>()(bytes);
  }
  return std::to_string(key);
}

}  // namespace lemmata::cli
