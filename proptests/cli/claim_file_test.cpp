// What a claim file says besides its statements: controls, findings, gates and the paper.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Json = nlohmann::json;

class ClaimFile : public testing::Test {
 protected:
  /// A claim about x in [0, 1] with these keys.
  ProgramRun run(const std::string& keys, const std::string& options = "--json") {
    workspace.write("c.toml", "[[claim]]\nid = 'a'\nfor = 'x in [0, 1]'\n" + keys);
    return workspace.run("audit c.toml --effort quick " + options);
  }

  Json claim(const std::string& keys) { return Json::parse(run(keys).out)["claims"][0]; }

  Workspace workspace;
};

TEST_F(ClaimFile, APlainClaimHasNoMoreThanItsVerdict) {
  const Json plain = claim("holds = 'x^2 <= x'");
  for (const char* key : {"control", "checks", "basis", "paper", "finding"})
    EXPECT_FALSE(plain.contains(key)) << key;
}

TEST_F(ClaimFile, AControlMustBeRefutedWhereItIsDefined) {
  const Json told_apart = claim("holds = 'x^2 <= x'\ncontrol = 'x^2 <= x/2'");
  EXPECT_EQ(told_apart["verdict"], "proved");
  EXPECT_EQ(told_apart["control"]["verdict"], "refuted");
  for (const char* control : {"x^2 <= 2*x", "log(x) <= 0"}) {
    const Json found = claim(fmt::format("holds = 'x^2 <= x'\ncontrol = '{}'", control));
    EXPECT_EQ(found["verdict"], "inconclusive") << control;
    EXPECT_EQ(found["ok"], false);
  }
  // A control that fails does not hide that the claim is false.
  EXPECT_EQ(claim("holds = 'x <= x^2'\ncontrol = 'x <= 1'")["verdict"], "refuted");
}

TEST_F(ClaimFile, TheControlOfARefutedClaimIsItsCorrectedForm) {
  const std::string keys = "holds = 'x < 1'\nexpect = 'refuted'\nfinding = 'Not at {x}.'\n";
  const Json corrected = claim(keys + "control = 'x <= 1'");
  EXPECT_EQ(corrected["ok"], true);
  EXPECT_EQ(corrected["finding"], "Not at 1.");
  const Json still_false = claim(keys + "control = 'x < 0.5'");
  EXPECT_EQ(still_false["verdict"], "inconclusive");
  for (const char* key : {"finding", "witness", "witness_claim"})
    EXPECT_FALSE(still_false.contains(key)) << key;
}

TEST_F(ClaimFile, ASearchAloneDoesNotPassACorrectedForm) {
  // It is false only at an irrational root.
  const Json found =
      claim("holds = 'x < 1'\nexpect = 'refuted'\ncontrol = '(x^7 + x^2 + x - 1)^2 > 0'");
  EXPECT_NE(found["control"]["verdict"], "supported");
  EXPECT_EQ(found["ok"], false);
}

TEST_F(ClaimFile, GatesHaveThreeSpellings) {
  const Json wanted = Json::parse(R"([{"figure": "tightness", "absolute": 2, "relative": 0}])");
  for (const std::string gates : {"{tightness = 2}", "{tightness = {absolute = 2.0}}",
                                  "[{figure = 'tightness', absolute = 2}]"})
    EXPECT_EQ(claim("holds = 'x <= 1'\ngates = " + gates)["gates"], wanted) << gates;
  EXPECT_THAT(run("holds = 'x <= 1'\ngates = {tihgtness = 1}").err,
              HasSubstr("no figure 'tihgtness'"));
}

TEST_F(ClaimFile, AMistakeIsNamedWithItsPlace) {
  for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
           {"control = 'y < 1'", "'y'"},
           {"control = 1", "needs text"},
           {"basis = 'printd'", "'printed'"},
           {"gates = ['tightness']", "write gates"},
           {"gates = {tightness = -1}", "0 or more"},
           {"gates = {tightness = nan}", "finite"},
           {"gates = [{figure = 'a'}]", "needs a width"},
           {"gates = [{figure = 'a', absolut = 1}]", "'absolute'"},
           {"[paper]\ntitel = 'T'", "'title'"},
           {"[[paper]]\ntitle = 'T'", "one bracket"}}) {
    const ProgramRun refused = run("holds = 'x <= 1'\n" + keys);
    EXPECT_EQ(refused.status, 2) << keys;
    EXPECT_THAT(refused.err, AllOf(HasSubstr("c.toml:"), HasSubstr(message))) << keys;
  }
}

TEST_F(ClaimFile, ThePaperHeadsThePageAndAllTextStaysText) {
  const ProgramRun done =
      run("holds = 'x^2 <= x'\nbasis = 'printed'\n[paper]\nName = '<i>N'\ntitle = '<script>T'\n"
          "authors = ['A', 'B', 'C']\nyear = 2020\narxiv = '2001.1'",
          "--out out");
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_EQ(Json::parse(workspace.read("out/results.json"))["claims"][0]["paper"]["citation"],
            "A, B and C, “<script>T”, 2020, arXiv:2001.1");
  EXPECT_THAT(workspace.read("out/index.html"),
              AllOf(HasSubstr("<h2>&lt;i&gt;N</h2>"), HasSubstr("x^2 &lt;= x"),
                    Not(HasSubstr("<script>T")), Not(HasSubstr("<i>N"))));
}

TEST_F(ClaimFile, ShardsMustAgreeInEveryKey) {
  const std::string holds = "holds = 'x <= 1'\n";
  ASSERT_EQ(run(holds, "--shard 1/2 --out first").status, 0);
  for (const std::string more : {"", "control = 'x < 1'", "basis = 'printed'", "finding = 'F'",
                                 "gates = {a = 1}", "[paper]\nname = 'N'"}) {
    ASSERT_EQ(run(holds + more, "--shard 2/2 --out second").status, 0);
    EXPECT_EQ(workspace.run("report first/results.json second/results.json").status,
              more.empty() ? 0 : 2)
        << more;
  }
}

TEST_F(ClaimFile, AStoredClaimOfTheCatalogueRegainsItsPaper) {
  ASSERT_EQ(workspace.run("check coopts/covering --effort quick --save-baseline b.json").status, 0);
  EXPECT_THAT(workspace.read("b.json"), Not(HasSubstr("arXiv")));
  ASSERT_EQ(workspace.run("report b.json --out out").status, 0);
  EXPECT_THAT(workspace.read("out/index.html"), HasSubstr("arXiv:2404.10728"));
}

}  // namespace
}  // namespace lemmata::test
