#include "support/program.hpp"

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <stdexcept>

#include <fmt/format.h>
#include <sys/wait.h>

namespace lemmata::test {

Workspace::Workspace() {
  std::string pattern = std::filesystem::temp_directory_path() / "lemmata-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  folder_ = std::filesystem::path(pattern) / "work";
  std::filesystem::create_directory(folder_);
}

Workspace::~Workspace() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_.parent_path(), ignored);
}

ProgramRun Workspace::run(const std::string& arguments) const {
  return shell("lemmata " + arguments);
}

ProgramRun Workspace::shell(const std::string& command) const {
  const std::string script =
      fmt::format("cd '{}' && exec >../out 2>../err && PATH='{}':$PATH\n{}", folder_.string(),
                  std::filesystem::path(LEMMATA_PROGRAM).parent_path().string(), command);
  const int status = std::system(script.c_str());  // NOLINT(bugprone-command-processor)
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("../out"), read("../err")};
}

std::string Workspace::read(const std::string& name) const {
  std::ifstream file(folder_ / name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void Workspace::write(const std::string& name, const std::string& text) const {
  std::ofstream(folder_ / name, std::ios::binary) << text;
}

std::filesystem::path source_path(const std::string& name) {
  return std::filesystem::path(LEMMATA_SOURCE) / name;
}

}  // namespace lemmata::test
