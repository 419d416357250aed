#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/program.hpp"

namespace lemmata::test {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

Json run(const std::string& arguments) {
  const ProgramRun result = Workspace().run("run " + arguments + " --json");
  EXPECT_EQ(result.status, 0) << result.err;
  return Json::parse(result.out);
}

double figure(const std::string& arguments, const char* name) {
  return run(arguments)["figures"][name];
}

TEST(RunChain, ExplorersSolveItAndGreedyDoesNot) {
  for (const std::string method : {"phe", "lmc", "ucb"}) {
    EXPECT_GT(figure("chain --set method=" + method, "final_return"), 9.5) << method;
  }
  EXPECT_LT(figure("chain --set method=greedy --set episodes=200", "final_return"), 1);
}

TEST(RunLinearMdp, SixteenAgentsThatSynchroniseHaveUnderHalfTheRegret) {
  const std::string team = "linear-mdp --set agents=16";
  EXPECT_LT(figure(team, "group_regret"), figure(team + " --set sync=never", "group_regret") / 2);
}

TEST(RunLinearMdp, CurvesEndAtTheFiguresOnAnyNumberOfThreads) {
  const std::string arguments =
      "linear-mdp --set seeds=3 --set episodes=100 --set curve_points=7 --set Sync=Constant --set "
      "sync-period=30";
  const Json results = run(arguments + " --threads 1");
  EXPECT_FALSE(results.contains("claims"));
  EXPECT_EQ(results["curves"], run(arguments + " --threads 2")["curves"]);
  EXPECT_EQ(results["curves"]["episode"], Json({14, 28, 42, 57, 71, 85, 100}));
  EXPECT_EQ(results["curves"]["synchronizations"][2], Json({0, 0, 1, 1, 2, 2, 3}));
  double sum = 0;
  for (const Json& curve : results["curves"]["group_regret"]) sum += curve.back().get<double>();
  EXPECT_DOUBLE_EQ(results["figures"]["group_regret"], sum / 3);
}

TEST(RunLinearMdp, TheTiersFollowOnePathFromTheSameDraws) {
  for (const std::string choice : {"method=phe", "method=lmc", "method=ucb", "lambda=2",
                                   "dimension=5", "misspecification=0.1"}) {
    for (const std::string sampling : {"closed-form", "as-written"}) {
      const std::string arguments =
          fmt::format("linear-mdp --set seeds=1 --set episodes=12 --set {} --set sampling={}",
                      choice, sampling);
      EXPECT_NEAR(figure(arguments, "group_regret"),
                  figure(arguments + " --tier reference", "group_regret"), 1e-12)
          << arguments;
    }
  }
}

TEST(RunLinearMdp, TheTheorysParametersCanBeChosen) {
  const Json figures =
      run("linear-mdp --set sigma=theory --set samples=theory --set episodes=16 --set seeds=1")
          ["figures"];
  EXPECT_GT(figures["sigma"], 100);
  EXPECT_GT(figures["samples"], 100);
}

TEST(RunTabular, TheExampleIsSolvedAndWritten) {
  const Workspace workspace;
  ASSERT_EQ(
      workspace.run("run " + source_path("examples/scenarios/river.toml").string() + " --out out")
          .status,
      0);
  const Json figures = Json::parse(workspace.read("out/results.json"))["figures"];
  EXPECT_GT(figures["final_return"], 0.98 * figures["optimal_return"].get<double>());
  EXPECT_THAT(workspace.read("out/curves.csv"),
              testing::StartsWith("seed,episode,group_regret,return,synchronizations\n1,4,"));
  EXPECT_THAT(workspace.read("out/index.html"), AllOf(HasSubstr("<svg"), HasSubstr("sync_gamma")));
}

TEST(RunTabular, TablesMayGoByStep) {
  const Workspace workspace;
  workspace.write(
      "s.toml",
      "scenario = 'tabular'\ntransitions = [[[1], [1]]]\nrewards = [[[0.5, 0]], [[0, 0.25]]]\n");
  EXPECT_EQ(
      Json::parse(
          workspace.run("run s.toml --json --set episodes=1").out)["figures"]["optimal_return"],
      0.75);
}

TEST(RunTabular, AMistakeIsNamedWithItsEntryAndLine) {
  const std::string head = "scenario = 'tabular'\nhorizon = 2\n";
  const std::string moves = "transitions = [[[1, 0]], [[0, 1]]]\n";
  const std::string rewards = "rewards = [[0], [1]]\n";
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {head + "transitions = [[[1, 0]], [[0.5, 0.4]]]\n" + rewards,
       "s.toml:3:27: transitions[2][1] sums to 0.9, not 1"},
      {head + "transitions = [[[1.5, -0.5]], [[0, 1]]]\n" + rewards,
       "transitions[1][1][1] must be a number in [0, 1]"},
      {head + "transitions = [[[1, 0]], [[1]]]\n" + rewards,
       "transitions[2][1] has 1 entries, and needs 2"},
      {head + moves + "rewards = [[0], [1.5]]\n",
       "s.toml:4:18: rewards[2][1] must be a number in [0, 1], not '1.5'"},
      {head + moves + "rewards = [[nan], [1]]\n", "rewards[1][1]"},
      {head + moves + "rewards = [[[0], [1]]]\n", "one for each step"},
      {head + moves, "rewards must be given"},
      {head + moves + rewards + "start = 3\n", "start is 3"},
      {head + moves + rewards + "agnets = 3\n",
       "s.toml:5:10: unknown key 'agnets'. Did you mean 'agents'?"},
      {head + moves + rewards + "Horizon = 3\n", "set twice"},
      {head + "[agents]\n", "no [sections]"},
      {moves, "name the preset"},
      {"scenario = ", "s.toml:1"},
  };
  for (const auto& [text, message] : mistakes) {
    const Workspace workspace;
    workspace.write("s.toml", text);
    const ProgramRun result = workspace.run("run s.toml");
    EXPECT_EQ(result.status, 2) << text;
    EXPECT_THAT(result.err, HasSubstr(message));
  }
}

TEST(Run, ASettingThatCannotWorkIsRefusedByName) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"chian", "Did you mean 'chain'?"},
      {"missing.toml", "cannot read 'missing.toml'"},
      {"chain --set method=lcm", "Did you mean 'lmc'?"},
      {"chain --set length", "KEY=VALUE"},
      {"chain --set length=2.5", "length must be a whole number from 2"},
      {"chain --set horizon=5", "horizon is 18"},
      {"chain --tier exact", "'exact'"},
      {"chain --set length=1000 --set agents=1000000", "GB"},
      {"linear-mdp --set misspecification=2", "misspecification must be a number in [0, 1]"},
      {"linear-mdp --set method=lmc --set step_size=0.1",
       "step_size = 0.1 makes the Langevin chain diverge"},
  };
  for (const auto& [arguments, message] : mistakes) {
    const ProgramRun result = Workspace().run("run " + arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr(message));
  }
}

TEST(Run, HelpListsTheKeysAndATimeoutIsUnsettled) {
  EXPECT_THAT(Workspace().run("run chain --help").out,
              AllOf(HasSubstr("length = 10"), HasSubstr("sync_gamma")));
  EXPECT_EQ(Workspace().run("run chain --timeout 1e-9").status, 3);
}

TEST(Run, ATimeoutInterruptsAStepThatWouldTakeHours) {
  const Workspace workspace;
  const ProgramRun run = workspace.run(
      "run lcq --set critic=rff --set features=1024 --tier reference --timeout 0.2 --out out");
  EXPECT_EQ(run.status, 3) << run.err;
  EXPECT_THAT(run.err, HasSubstr("--timeout"));
  EXPECT_TRUE(std::filesystem::is_empty(workspace.path() / "out"));
  EXPECT_EQ(workspace.run("run lcq --set iterations=0 --timeout 1e9").status, 0);
}

}  // namespace
}  // namespace lemmata::test
