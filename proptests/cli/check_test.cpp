#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "lemmata/cli/program.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Json = nlohmann::json;

const std::string kQuickCheck = "check cdcpg/excitation-bound --effort quick";

TEST(Usage, AMistakeIsNamedWithTheNearestSpelling) {
  const std::vector<std::array<std::string, 3>> mistakes{
      {"chekc", "'chekc'", "'check'"},
      {"--verison", "'--verison'", "'--version'"},
      {"check --efort quick", "'--efort'", "'--effort'"},
      {"check --sead=3", "'--sead'", "'--seed'"},
      {"check --effort quik", "'quik'", "'quick'"},
      {"check cdcpg/exitation-bound", "'cdcpg/exitation-bound'", "'cdcpg/excitation-bound'"},
      {"show excitation", "'excitation'", "'cdcpg/excitation-bound'"},
      {"list 'cpg/*'", "'cpg/*'", "Did you mean"},
      {"check --seed -1", "--seed", "'-1'"},
      {"check --bits 8", "--bits", "from 64"},
      {"check --threads 0", "--threads", "'0'"},
      {"check --timeout nan", "--timeout", "'nan'"},
      {"check --seed 1 --seed 2", "--seed", "more than once"},
      {"check --out", "--out", "missing"},
      {"check --out --json", "--out needs", "'--json'"},
      {"audit -e 'x < y' --for 'x in [0, 1]' 'y in [2, 3]'", "'y in [2, 3]'", "one quoted text"},
      {"check --out /dev/null/report", "--out", "/dev/null/report"},
      {"show", "'show'", "ID"},
      {"show a b", "'show'", "'b'"},
      {"", "a command is needed", "check"},
  };
  for (const auto& [arguments, named, hint] : mistakes) {
    const ProgramRun run = Workspace().run(arguments);
    EXPECT_EQ(run.status, 2) << arguments;
    EXPECT_EQ(run.out, "") << arguments;
    EXPECT_THAT(run.err, AllOf(HasSubstr(named), HasSubstr(hint))) << arguments;
  }
}

TEST(Usage, HelpListsOptionsAndExamples) {
  const ProgramRun run = Workspace().run("check --help");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, AllOf(HasSubstr("--effort LEVEL"), HasSubstr("Examples:")));
  EXPECT_EQ(Workspace().run("help check").out, run.out);
  EXPECT_EQ(Workspace().run("help").out, Workspace().run("--help").out);
}

TEST(List, SelectsByGlob) {
  EXPECT_THAT(Workspace().run("list 'coopts/*'").out,
              AllOf(HasSubstr("coopts/regret-in-agents"), Not(HasSubstr("cdcpg/"))));
}

TEST(Show, GivesTheStatementSourceAndControl) {
  EXPECT_THAT(Workspace().run("show cdcpg/excitation-bound").out,
              AllOf(HasSubstr("Lemma 3"), HasSubstr("σ_min(M) ≥"), HasSubstr("ladder"),
                    HasSubstr("Control")));
}

TEST(Check, JsonIsAllThatIsPrintedAndNothingIsWritten) {
  const Workspace workspace;
  const ProgramRun run =
      workspace.run(kQuickCheck + " --json --seed 18446744073709551615 --bits 128");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.err, "");
  EXPECT_TRUE(std::filesystem::is_empty(workspace.path()));
  const Json results = Json::parse(run.out);
  EXPECT_EQ(results["format"], 1);
  EXPECT_EQ(results["seed"], UINT64_MAX);
  EXPECT_EQ(results["bits"], 128);
  EXPECT_EQ(results["claims"][0]["verdict"], "supported");
  EXPECT_EQ(results["claims"][0]["control"]["verdict"], "refuted");
}

TEST(Check, TheStoredCommandRepeatsTheResult) {
  const Workspace workspace;
  ASSERT_EQ(workspace.run("check 'cdcpg/*-obstruction' --effort quick --seed 5 --out a/b").status,
            0);
  const Json stored = Json::parse(workspace.read("a/b/results.json"))["claims"][1];
  const std::string command = stored["command"];
  EXPECT_EQ(
      Json::parse(workspace.run(command.substr(command.find(' ')) + " --json").out)["claims"][0],
      stored);
  EXPECT_THAT(
      workspace.read("a/b/index.html"),
      AllOf(HasSubstr(command), HasSubstr("<svg"), Not(HasSubstr("://")), Not(HasSubstr("src="))));
}

TEST(Check, RunningOutOfTimeIsInconclusive) {
  const ProgramRun run = Workspace().run(kQuickCheck + " --timeout 1e-9");
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.out, AllOf(HasSubstr("inconclusive"), HasSubstr("out of time")));
}

TEST(Check, OutputThatCannotBeWrittenIsAnError) {
  EXPECT_EQ(Workspace().run(kQuickCheck + " --json >/dev/full").status, 2);
}

TEST(Check, ASkippedClaimIsUnsettledOnlyIfItWasNamed) {
  const std::vector<Claim> claims{{.id = "heavy", .least_effort = Effort::kThorough}};
  const std::array named{"lemmata", "check", "heavy"};
  EXPECT_EQ(cli::run_program(claims, 3, named.data()), 3);
  EXPECT_EQ(cli::run_program(claims, 2, named.data()), 0);
}

TEST(Check, AClaimThatGainsItsFirstHypothesisRegresses) {
  const Workspace workspace;
  const std::string file = workspace.path() / "b.json";
  const auto check = [&file](const char* hypotheses, const char* option) {
    const std::array arguments{"lemmata", "check", option, file.c_str()};
    return cli::run_program({{.id = "a", .hypotheses = hypotheses, .expect = Expect::kOpen}}, 4,
                            arguments.data());
  };
  EXPECT_EQ(check("", "--save-baseline"), 0);
  EXPECT_EQ(check("", "--baseline"), 0);
  EXPECT_EQ(check("x > 5", "--baseline"), 1);
}

}  // namespace
}  // namespace lemmata::test
