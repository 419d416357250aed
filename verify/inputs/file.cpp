#include "lemmata/inputs/file.hpp"

#include <array>
#include <cerrno>
#include <cstring>

#include <fmt/format.h>

#include "lemmata/inputs/bad_input.hpp"

namespace lemmata {

bool is_standard_input(const std::filesystem::path& path) { return path == "-"; }

std::string input_name(const std::filesystem::path& path) {
  return is_standard_input(path) ? "<stdin>" : path.string();
}

std::ifstream open_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  file.peek();  // A folder opens, and fails only when it is read.
  if (file.fail())
    throw BadInput(fmt::format("cannot read '{}': {}.", path.string(), std::strerror(errno)));
  return file;
}

std::string read_file(const std::filesystem::path& path) {
  constexpr std::size_t kMostMebibytes = 8;
  std::ifstream file = open_file(path);
  std::string text;
  std::array<char, 1 << 16> block{};
  while (file.read(block.data(), block.size()).gcount() > 0) {
    text.append(block.data(), file.gcount());
    if (text.size() > kMostMebibytes << 20) {
      throw BadInput(
          fmt::format("'{}' is over the limit of {} MiB.", path.string(), kMostMebibytes));
    }
  }
  if (file.bad()) throw BadInput(fmt::format("cannot read '{}' to its end.", path.string()));
  return text;
}

}  // namespace lemmata
