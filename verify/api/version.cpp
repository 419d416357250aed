#include "lemmata/api/version.hpp"

#include <array>
#include <string_view>

#include <dlfcn.h>
#include <link.h>

#include "lemmata/inputs/file.hpp"

namespace lemmata::api {

std::string version() { return LEMMATA_VERSION; }

std::string build_key() {
  Dl_info ignored;
  void* found = nullptr;
  dladdr1(reinterpret_cast<void*>(&build_key), &ignored, &found, RTLD_DL_LINKMAP);
  // The program itself has no name there.
  const std::string library = found != nullptr ? static_cast<link_map*>(found)->l_name : "";
  std::ifstream program = open_file(library.empty() ? "/proc/self/exe" : library);
  std::array<char, 1 << 16> block{};
  std::size_t key = 0;
  while (program.read(block.data(), block.size()).gcount() > 0) {
    const std::string_view bytes(block.data(), program.gcount());
    key = 31 * key + std::hash<std::string_view>()(bytes);
  }
  return std::to_string(key);
}

}  // namespace lemmata::api
