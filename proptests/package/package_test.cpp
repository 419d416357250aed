#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "manual/pages.hpp"
#include "support/program.hpp"
#include "support/users_build.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A workspace whose folder "project" is a copy of examples/project.
class UsersProject : public testing::Test {
 protected:
  UsersProject() { copy(source_path("examples/project"), workspace.path() / "project"); }

  /// The output of a command that must end with `status`.
  std::string output(const std::string& command, int status = 0) {
    const ProgramRun run = workspace.shell(users_environment() + command);
    EXPECT_EQ(run.status, status) << command << '\n' << run.out << run.err;
    return run.out + run.err;
  }

  void edit(const std::string& file, const std::string& from, const std::string& to) {
    std::string text = workspace.read(file);
    workspace.write(file, text.replace(text.find(from), from.size(), to));
  }

  void expect_only_the_flags_that_soundness_needs() {
    const std::string flags = output("ninja -C build -t commands | grep 'project/claims.cpp$'");
    EXPECT_THAT(flags, HasSubstr(" -ffp-contract=off"));
    EXPECT_THAT(flags, Not(HasSubstr(" -W")));
    EXPECT_THAT(flags, Not(HasSubstr("pch")));
  }

  Workspace workspace;
};

TEST_F(UsersProject, AFaultInItsRoutineFailsItsProgramAndItsTests) {
  install_into(workspace);
  edit("project/numerics.hpp", "std::log1p(", "std::log(1 + ");
  output("cmake -S project -B build && cmake --build build");
  expect_only_the_flags_that_soundness_needs();

  const std::string found = output("build/verify check '*/softplus' --effort quick --out out", 1);
  const std::size_t start = found.find("      x = ");
  ASSERT_NE(start, std::string::npos) << found;
  const std::string witness = found.substr(start, found.find('\n', start) - start);
  const std::string repeat = "check numerics/softplus --effort quick --seed 1 --bits 256";
  EXPECT_THAT(workspace.read("out/results.json"), HasSubstr("\"verify " + repeat + '"'));
  EXPECT_THAT(output("build/verify " + repeat, 1), HasSubstr(witness));
  EXPECT_THAT(output("build/tests", 1),
              AllOf(HasSubstr(witness), HasSubstr(repeat),
                    HasSubstr("--gtest_filter=Numerics.EveryClaimHolds")));

  EXPECT_THAT(output("build/verify check --help"), HasSubstr("  verify check 'numerics/*'"));
  EXPECT_THAT(output("build/verify check nothing", 2), testing::StartsWith("verify: "));
}

// Building all that it fetches takes minutes, so this stops at the project's own source.
TEST_F(UsersProject, CanFetchLemmataFromGit) {
  output(fmt::format(
      "mkdir lemmata && cd '{}' && cp -r CMakeLists.txt cmake lib reports verify "
      "\"$OLDPWD/lemmata\""
      " && cd \"$OLDPWD/lemmata\" && git init -q -b main && git add ."
      " && git -c user.name=test -c user.email=test@invalid -c commit.gpgsign=false commit -qm all",
      source_path("").string()));
  edit("project/CMakeLists.txt", "find_package(lemmata 0.1 REQUIRED)",
       code_blocks(source_text("docs/library.md"), "cmake").at(1));
  edit("project/CMakeLists.txt", "/path/to", workspace.path());
  output("cmake -S project -B build && ninja -C build CMakeFiles/claims.dir/claims.cpp.o");
  expect_only_the_flags_that_soundness_needs();
  const std::string plan = output("ninja -C build -t commands");
  EXPECT_THAT(plan, HasSubstr("verify/main.cpp"));
  EXPECT_EQ(plan.find("verify/catalogue/"), std::string::npos);
  EXPECT_EQ(plan.find("proptests"), std::string::npos);
}

TEST_F(UsersProject, TheInstalledFilesNameNeitherTheSourceTreeNorTheBuild) {
  install_into(workspace);
  output(fmt::format("grep -rIlF '{}' prefix", source_path("").string()), 1);
  EXPECT_THAT(output("prefix/bin/lemmata audit prefix/share/doc/lemmata/examples/pinsker.toml "
                     "--effort quick --out out"),
              HasSubstr("All as expected"));
  EXPECT_THAT(workspace.read("out/index.html"), HasSubstr("</html>"));
}

}  // namespace
}  // namespace lemmata::test
