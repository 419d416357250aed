#include <sstream>

#include <gmock/gmock.h>

#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;

/// What bash offers, through the generated script, for the words that follow "lemmata".
std::string offered(const std::string& words) {
  const Workspace workspace;
  workspace.write("try", "source <(lemmata completion bash)\nCOMP_WORDS=(lemmata " + words + R"()
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
$(complete -p lemmata | grep -o '_[a-z_]*') lemmata
echo -n "${COMPREPLY[*]}")");
  const ProgramRun run = workspace.shell("bash try");
  return run.out + run.err;
}

TEST(Completion, OffersCommandsOptionsValuesAndIds) {
  EXPECT_EQ(offered("ra"), "range rate");
  EXPECT_EQ(offered("check --eff"), "--effort");
  EXPECT_EQ(offered("check --effort ''"), "quick standard thorough");
  EXPECT_EQ(offered("check --json coopts/gaussian"), "coopts/gaussian-lemmas");
  EXPECT_EQ(offered("run lc"), "lcq");
  EXPECT_EQ(offered("audit --expr"), "--expression");
}

TEST(Completion, LeavesFilesAndFreeTextToTheShell) {
  for (const std::string words : {"audit ''", "check --out ''", "audit -e -", "nothing ''"}) {
    EXPECT_EQ(offered(words), "") << words;
  }
  EXPECT_EQ(Workspace().run("completion csh").status, 2);
}

TEST(ManPage, NamesEveryOptionOfACommandInItsSection) {
  const Workspace workspace;
  std::string page = workspace.run("man").out;
  std::erase_if(page, [](char c) { return c == '\\' || c == '&'; });
  for (const std::string command : {"check", "audit", "rate", "run"}) {
    const std::size_t start = page.find(".SS " + command + ' ');
    ASSERT_NE(start, std::string::npos) << command;
    const std::string section = page.substr(start, page.find(".EE", start) - start);
    std::istringstream help(workspace.run(command + " --help").out);
    for (std::string line, option; std::getline(help, line);) {
      if (!line.starts_with("  --")) continue;
      std::istringstream(line) >> option;
      EXPECT_THAT(section, HasSubstr(option)) << command;
    }
    EXPECT_THAT(section, HasSubstr("--seed"));
  }
}

}  // namespace
}  // namespace lemmata::test
