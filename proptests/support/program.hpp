#pragma once

#include <filesystem>
#include <string>

namespace lemmata::test {

struct ProgramRun {
  int status;
  std::string out;
  std::string err;
};

/// An empty folder in which the built program runs. It is removed at the end of the scope.
class Workspace {
 public:
  Workspace();
  ~Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  /// `arguments` are as typed in a shell, after "lemmata".
  [[nodiscard]] ProgramRun run(const std::string& arguments) const;

  /// Any shell command. It finds the built program as "lemmata".
  [[nodiscard]] ProgramRun shell(const std::string& command) const;

  [[nodiscard]] const std::filesystem::path& path() const { return folder_; }
  [[nodiscard]] std::string read(const std::string& name) const;
  void write(const std::string& name, const std::string& text) const;

 private:
  std::filesystem::path folder_;
};

/// A file of the source tree.
std::filesystem::path source_path(const std::string& name);

}  // namespace lemmata::test
