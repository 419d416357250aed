#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using Json = nlohmann::ordered_json;

const std::string kLimit = "coopts/lmc-limit-as-printed";

Json results_of(const std::string& arguments) {
  return Json::parse(Workspace().run(arguments + " --effort quick --json").out);
}

/// In a folder that holds nothing but the results.
ProgramRun replay(const Json& results, const std::string& id) {
  const Workspace workspace;
  workspace.write("results.json", results.dump());
  return workspace.run("replay results.json " + id);
}

TEST(Replay, ShowsTheSidesOfABuiltInWitnessInEachArithmetic) {
  const Json results = results_of("check " + kLimit);
  const ProgramRun run = replay(results, kLimit);
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, AllOf(HasSubstr(results["claims"][0]["reason"].get<std::string>()),
                             HasSubstr("double"), HasSubstr("reference"), HasSubstr("interval")));
}

TEST(Replay, DecidesARefutedStatementAboutConstantsAgain) {
  const std::string id = "cdcpg/lcq-table-returns";
  const ProgramRun run = replay(results_of("check " + id), id);
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("-2.78455"));
}

TEST(Replay, EvaluatesTheStoredValuesAndNotTheStoredVerdict) {
  const std::string id = "coopts/phe-law-any-lambda";
  Json results = results_of("check " + id);
  results["claims"][0]["witness"]["lambda"] = "1";
  const ProgramRun run = replay(results, id);
  EXPECT_EQ(run.status, 1) << run.err;
  EXPECT_THAT(run.out, HasSubstr("not reproduced"));
}

TEST(Replay, NeedsNoClaimFile) {
  const Json results =
      results_of("audit -e 'y <= x' --let 'y = x^2' --for 'x in [2, 2]' --expect refuted");
  const ProgramRun run = replay(results, "claim");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr("y is 4, and x is 2"));
}

TEST(Replay, RefusesADamagedWitness) {
  const Json results = results_of("check " + kLimit);
  const std::vector<std::tuple<std::string, Json, std::string>> damages{
      {"lambda", "0.1", "not the exact value"},
      {"lambda", "1/0", "not the exact value"},
      {"lambda", {"1", "2"}, "shapes"},
      {"unheard_of", "1", "shapes"}};
  for (const auto& [name, value, cause] : damages) {
    Json damaged = results;
    damaged["claims"][0]["witness"][name] = value;
    const ProgramRun run = replay(damaged, kLimit);
    EXPECT_EQ(run.status, 2) << value;
    EXPECT_THAT(run.err, AllOf(HasSubstr("results.json"), HasSubstr(cause)));
  }
  Json own = results_of("audit -e 'x^2 <= x' --for 'x in [0, 2]'");
  own["claims"][0]["witness"]["x"] = "7";
  EXPECT_THAT(replay(own, "claim").err, HasSubstr("differ in x"));
}

TEST(Replay, SaysWhenThereIsNothingToReplay) {
  const Json results = results_of("check cdcpg/ascent-step");
  EXPECT_THAT(replay(results, "cdcpg/ascent-step").err, HasSubstr("no witness"));
  EXPECT_THAT(replay(results, "cdcpg/ascent").err, HasSubstr("'cdcpg/ascent-step'"));
}

}  // namespace
}  // namespace lemmata::test
