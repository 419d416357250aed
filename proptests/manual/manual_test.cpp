// Holds the manual to the program. The commands of a page, or of one help text, run in order in a
// folder that has a copy of examples/ and of the baseline, as at the root of a checkout.

#include <filesystem>
#include <sstream>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "manual/pages.hpp"
#include "manual/stand_ins.hpp"
#include "support/program.hpp"
#include "support/users_build.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;

std::vector<ShownCommand> page_commands(const std::string& page) {
  std::string script;
  for (const std::string& block : code_blocks(source_text(page), "sh")) script += block;
  return commands_in(script);
}

/// From the list in the program's own help.
std::vector<std::string> command_names() {
  std::vector<std::string> names;
  std::istringstream lines(Workspace().run("--help").out);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("  ")) std::istringstream(line) >> names.emplace_back();
  }
  return names;
}

std::vector<ShownCommand> help_commands(const std::string& name) {
  return commands_in(help_examples(Workspace().run(name + " --help").out));
}

void expect_promises_kept(const std::vector<ShownCommand>& commands) {
  const Workspace workspace;
  for (const std::string name : {"dev", "examples", "reports"}) {
    copy(source_path(name), workspace.path() / name, std::filesystem::copy_options::recursive);
  }
  create_directory(workspace.path() / "build");
  create_directory_symlink(build_path(), workspace.path() / "build/release");
  for (const ShownCommand& command : commands) {
    if (command.line.starts_with("cmake -S")) install_into(workspace);
    const std::string line = stand_in(command.line);
    const ProgramRun run = workspace.shell(users_environment() + line);
    SCOPED_TRACE(fmt::format("{}\n{}{}", line, run.out, run.err));
    EXPECT_EQ(run.status, command.status);
    if (command.verdict) {
      EXPECT_THAT(run.out, HasSubstr(fmt::format("  {}  ", word(*command.verdict))));
    }
  }
}

std::string test_name(const testing::TestParamInfo<std::string>& info) {
  std::string name = std::filesystem::path(info.param).stem();
  std::ranges::replace(name, '-', '_');
  return name;
}

class Page : public testing::TestWithParam<std::string> {};

TEST_P(Page, CommandsDoWhatItSays) { expect_promises_kept(page_commands(GetParam())); }

TEST_P(Page, LinksLeadToFiles) {
  const std::string text = source_text(GetParam());
  for (auto at = text.find("]("); at != std::string::npos; at = text.find("](", at + 1)) {
    const std::string target = text.substr(at + 2, text.find_first_of("#)", at) - at - 2);
    const bool is_file = target.find('.') != std::string::npos || target.ends_with('/');
    if (!is_file || target.find("://") != std::string::npos) continue;
    EXPECT_TRUE(exists(source_path(GetParam()).parent_path() / target)) << target;
  }
}

INSTANTIATE_TEST_SUITE_P(Manual, Page, testing::ValuesIn(manual_pages()), test_name);

TEST(Manual, EachHelpHasExamplesThatRun) {
  const std::vector<std::string> names = command_names();
  EXPECT_THAT(names, testing::Contains("check"));
  for (const std::string& name : names) {
    const std::vector<ShownCommand> examples = help_commands(name);
    EXPECT_FALSE(examples.empty()) << name;
    expect_promises_kept(examples);
  }
}

// It is reported as skipped, with the list, for as long as any command has a stand-in.
TEST(Manual, EveryCommandRunsAsItIsWritten) {
  std::string changed;
  const auto note = [&changed](const std::vector<ShownCommand>& commands) {
    for (const ShownCommand& command : commands) {
      const std::string line = stand_in(command.line);
      if (line != command.line) changed += fmt::format("{}\n  ran as: {}\n", command.line, line);
    }
  };
  for (const std::string& page : manual_pages()) note(page_commands(page));
  for (const std::string& name : command_names()) note(help_commands(name));
  if (!changed.empty()) GTEST_SKIP() << changed;
}

TEST(Manual, CodeIsTakenFromTheExampleProject) {
  std::string project;
  for (const std::string file : {"CMakeLists.txt", "claims.cpp", "tests.cpp"}) {
    project += source_text("examples/project/" + file);
  }
  for (const std::string page : {"docs/claims.md", "docs/library.md"}) {
    const std::vector<std::string> blocks = code_blocks(source_text(page), "cpp");
    EXPECT_FALSE(blocks.empty()) << page;
    for (const std::string& block : blocks) EXPECT_THAT(project, HasSubstr(block)) << page;
  }
  EXPECT_THAT(project, HasSubstr(code_blocks(source_text("docs/library.md"), "cmake").at(0)));
}

TEST(Manual, ACommentStatesTheVerdictAndTheStatus) {
  const std::vector<ShownCommand> commands = commands_in(
      "# a remark\na \\\n  b   # refuted: it is\n\nc --expect refuted # refuted\nd # so exit 2\n");
  ASSERT_EQ(commands.size(), 3);
  EXPECT_EQ(commands[0].line, "a b");
  EXPECT_EQ(commands[0].verdict, Verdict::kRefuted);
  EXPECT_EQ(commands[0].status, 1);
  EXPECT_EQ(commands[1].status, 0);
  EXPECT_EQ(commands[2].verdict, std::nullopt);
  EXPECT_EQ(commands[2].status, 2);
}

}  // namespace
}  // namespace lemmata::test
