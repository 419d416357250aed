#include "support/users_build.hpp"

#include <stdexcept>

#include <fmt/format.h>

namespace lemmata::test {

std::filesystem::path build_path() { return LEMMATA_BUILD; }

void install_into(const Workspace& workspace) {
  const ProgramRun run =
      workspace.shell(fmt::format("cmake --install '{}' --prefix \"$PWD/prefix\"", LEMMATA_BUILD));
  if (run.status != 0) throw std::runtime_error("cannot install: " + run.err);
}

std::string users_environment() {
  return fmt::format(
      "export CXX='{}' CXXFLAGS='{}' CMAKE_GENERATOR=Ninja CMAKE_PREFIX_PATH=\"$PWD/prefix\"\n"
      "export CMAKE_CXX_COMPILER_LAUNCHER=\"$(command -v ccache)\" CCACHE_BASEDIR=\"$PWD\"\n",
      LEMMATA_CXX, LEMMATA_CXXFLAGS);
}

}  // namespace lemmata::test
