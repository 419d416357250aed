#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/program.hpp"
#include "support/weather.hpp"

namespace lemmata::test {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

class RunNeural : public testing::Test {
 protected:
  [[nodiscard]] Json results(const std::string& arguments) const {
    const ProgramRun result = workspace.run("run " + arguments + " --json");
    EXPECT_EQ(result.status, 0) << result.err;
    return Json::parse(result.out);
  }

  [[nodiscard]] Json figures(const std::string& arguments) const {
    return results(arguments)["figures"];
  }

  [[nodiscard]] std::string refusal(const std::string& arguments) const {
    const ProgramRun result = workspace.run("run " + arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    return result.err;
  }

  Workspace workspace;
};

TEST_F(RunNeural, PheAndLmcSolveTheChainWithTheirDefaults) {
  for (const std::string method : {"phe", "lmc"}) {
    const Json found = figures("deep-chain --set method=" + method);
    EXPECT_EQ(found["seeds"], 10);
    EXPECT_LE(found["episodes"].get<double>() * 3 * 18, 10'000);
    EXPECT_GE(found["solved_fraction"], 0.8) << method;
  }
}

TEST_F(RunNeural, EveryBaselineLearnsAShortChain) {
  for (const std::string method :
       {"dqn", "double-dqn", "bootstrapped", "noisy-net", "neural-ts", "neural-ucb", "lin-ts",
        "lin-ucb", "dqn --set replay=prioritized", "dqn --set federated=true"}) {
    EXPECT_GT(figures("deep-chain --set length=4 --set episodes=80 --set seeds=2 --set "
                      "learning_rate=0.001 --set method=" +
                      method)["final_return"],
              9)
        << method;
  }
}

TEST_F(RunNeural, ResultsDependOnNeitherThreadsNorTier) {
  const std::string run =
      " --set seeds=2 --set episodes=3 --set length=4 --set hidden=5 --set batch=2";
  for (const std::string preset : {"deep-chain", "building --set levels=2 --set evaluations=1"}) {
    const std::string arguments = preset + run;
    const Json one = results(arguments + " --threads 1");
    for (const std::string other : {" --threads 2", " --tier reference"}) {
      const Json again = results(arguments + other);
      EXPECT_EQ(again["figures"], one["figures"]) << preset << other;
      EXPECT_EQ(again["curves"], one["curves"]) << preset << other;
    }
  }
}

TEST_F(RunNeural, ADivergedNetworkIsReportedAsThat) {
  for (const std::string method : {"lmc", "dqn", "phe"}) {
    EXPECT_THAT(refusal("deep-chain --set learning_rate=100 --set method=" + method),
                HasSubstr("the run diverged: on seed 1, the network of agent"));
  }
}

TEST_F(RunNeural, TheBuildingIsLearnedUnderAClimateCalledSynthetic) {
  const Json found = figures("building --set method=dqn --set seeds=1");
  EXPECT_THAT(found["weather"].get<std::string>(), testing::StartsWith("synthetic"));
  EXPECT_EQ(found["evaluation_returns"].size(), 4);
  EXPECT_GT(found["evaluation_return"], found["random_return"].get<double>() / 3);
  EXPECT_EQ(found["solved_fraction"], 1);
}

TEST_F(RunNeural, WeatherComesAsAListAFolderOrInAScenarioFile) {
  std::filesystem::create_directory(workspace.path() / "cities");
  workspace.write("cities/a.epw", epw_text({{1, 1}}));
  workspace.write("cities/b.EPW", epw_text({{7, 30}, {7, 31}}));
  workspace.write("cities/run.toml", "scenario = 'building'\nweather = ['a.epw', 'b.EPW']\n");
  const std::string brief = " --set seeds=1 --set episodes=1 --set length=12";
  const Json listed = figures("building --set weather=cities/a.epw,cities/b.EPW" + brief);
  EXPECT_EQ(listed["weather"], "a.epw, b.EPW");
  EXPECT_EQ(listed["evaluation_returns"].size(), 2);
  EXPECT_EQ(figures("building --set weather=cities" + brief), listed);
  EXPECT_EQ(figures("cities/run.toml" + brief), listed);

  EXPECT_THAT(refusal("cities/run.toml --set agents=1"), HasSubstr("needs an agent"));
  EXPECT_THAT(refusal("building --set weather=none.epw"), HasSubstr("none.epw"));
  workspace.write("cities/c.epw", epw_text({{1, 1}}).substr(0, 1000));
  EXPECT_THAT(refusal("building --set weather=cities"), HasSubstr("c.epw:13: "));
}

TEST_F(RunNeural, RefusesWhatCannotRun) {
  EXPECT_THAT(refusal("deep-chain --set hidden=32,x"), HasSubstr("not 'x'"));
  EXPECT_THAT(refusal("deep-chain --set hidden=4096,4096 --set agents=100"), HasSubstr("GB"));
  EXPECT_THAT(refusal("building --set weather="), HasSubstr("names no file"));
}

}  // namespace
}  // namespace lemmata::test
