#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using Json = nlohmann::json;

Json claims_of(const ProgramRun& run) { return Json::parse(run.out).at("claims"); }

TEST(Audit, ExamplesMeetTheirExpectationsAndWitnessFilesStandAlone) {
  for (const std::string name :
       {"examples/inequalities", "examples/pinsker", "examples/elliptical-potential",
        "examples/simulation-lemma", "examples/step-size", "examples/matrices", "examples/tails",
        "examples/small-paper", "proptests/language/cases/published"}) {
    const Workspace workspace;
    const ProgramRun run =
        workspace.run("audit " + source_path(name + ".toml").string() + " --out out");
    EXPECT_EQ(run.status, 0) << run.out << run.err;
    const ProgramRun again = workspace.run("audit out/witnesses/*.toml");
    EXPECT_EQ(again.status, 0) << name << again.out << again.err;
  }
}

TEST(Audit, AMatrixWitnessIsSmallAndTheSameOnAnyThreads) {
  const std::string command =
      "audit -e 'sigma_min(A + t*I(n)) >= sigma_min(A)' --for 'n in 2..6' --for 't in [0, 2]' "
      "--for 'A in matrix(n, n, [-1, 1])' --json --threads ";
  const Json claims = claims_of(Workspace().run(command + "1"));
  EXPECT_EQ(claims[0]["verdict"], "refuted");
  EXPECT_EQ(claims[0]["witness"]["A"].size(), 2);
  EXPECT_EQ(claims, claims_of(Workspace().run(command + "2")));
}

TEST(Audit, AMistakeIsPointedAt) {
  const std::vector<std::array<std::string, 3>> mistakes{
      {"x 2 <= 3", "claims.toml:4:12", "'x*2'"},
      {"lg(x) <= x", "\n  lg(x) <= x\n  ^^", "'log2'"},
      {"xx <= 1", "unknown name 'xx'", "'x*x'"},
      {"x = 1", "not '='", "'=='"},
      {"x + 1", "a condition", "a <= b"},
      {"(x <= 1", "')'", "ends"},
      {"[[1, 2], [3, 4]] <= x", "2 × 2", "no order"},
      {"norm([1, 2] + [1, 2, 3]) <= x", "2 × 1 and 3 × 1", "do not fit"},
      {"[1, 2][3] <= x", "index 3", "from 1 to 2"},
      {"lambda_min([[1, 2], [3, 4]]) <= x", "symmetric", "^^^"},
      {"prob(x > 0) <= 1", "'prob'", "'draw'"},
      {"x <= 1\"\nexpct = \"proved", "claims.toml:5:1", "'expect'"},
      {"x <= 1\"\n[[claim]]\nid = \"c\"\nholds = \"1 < 2", "claims.toml:5:1", "already used"},
  };
  for (const auto& [holds, named, hint] : mistakes) {
    const Workspace workspace;
    workspace.write("claims.toml",
                    "[[claim]]\nid = \"c\"\nfor = \"x in [0, 1]\"\nholds = \"" + holds + "\"\n");
    const ProgramRun run = workspace.run("audit claims.toml");
    EXPECT_EQ(run.status, 2) << holds;
    EXPECT_THAT(run.err, AllOf(HasSubstr(named), HasSubstr(hint))) << holds;
  }
}

TEST(Audit, ReadsWhatIsPastedFromAPaper) {
  EXPECT_EQ(Workspace().run("audit -e 'γ·(1 − γ) ≤ 1/4 × sin(π/2)' --for 'γ ∈ [0, 1]'").status, 0);
}

TEST(Audit, AnUndefinedPointIsNoCounterexampleUnlessAllowed) {
  const ProgramRun run =
      Workspace().run("audit -e 'sqrt(x) >= 0' --for 'x in [-1, 1]' --expect refuted");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, AllOf(HasSubstr("sqrt(-1)"), HasSubstr("undefined = true")));
}

TEST(Audit, LoadsDataBesideTheClaimFile) {
  const Workspace workspace;
  std::filesystem::create_directory(workspace.path() / "paper");
  workspace.write("paper/a.csv", "0.1,0,0\n0,0.2,0\n0,0,0.3\n");
  workspace.write("paper/claims.toml",
                  "[[claim]]\nid = 'a'\nlet = 'A = load(\"a.csv\")'\n"
                  "holds = 'trace(A) == 0.6 and lambda_min(A) == 0.1 and det(expm(A)) ~= "
                  "1.822'\nexpect = 'proved'\n");
  EXPECT_EQ(workspace.run("audit paper/claims.toml").status, 0);
}

TEST(Audit, OneFileHoldsClaimsAndRates) {
  const Workspace workspace;
  std::string curve = "n,error\n";
  for (int n = 1; n <= 1 << 20; n *= 2)
    curve += std::to_string(n) + ',' + std::to_string(1e6 / n) + '\n';
  workspace.write("curve.csv", curve);
  workspace.write("paper.toml",
                  "[[rate]]\nid = 'fast'\ndata = 'curve.csv'\nx = 'n'\ny = 'error'\nat_most = -2\n"
                  "[[claim]]\nid = 'small'\nholds = '1 < 2'\n");
  const Json claims = claims_of(workspace.run("audit paper.toml --json"));
  EXPECT_EQ(claims[0]["verdict"], "refuted");
  EXPECT_EQ(claims[1]["id"], "small");
}

TEST(Audit, WhatItCannotSettleIsInconclusive) {
  for (const std::string arguments :
       {"-e 'prob(X > 7) <= 1e-12' --draw 'X ~ normal(0, 1)' --effort quick",
        "-e 'norm(x) <= 2' --for 'x in vector(2, [-1, 1])' --assume 'norm(x) > 5' --effort quick",
        "-e 'sum(k = 1..n, sin(k*n)^2) <= n' --for 'n in 1..1000000' --timeout 0.05"}) {
    EXPECT_EQ(Workspace().run("audit " + arguments).status, 3) << arguments;
  }
}

TEST(Audit, ATimeoutKeepsWhatTheSearchHadFound) {
  const std::string claim =
      "audit -e 'norm(A*A) <= norm(A)^2' --for 'n in 1..30' --for 'A in matrix(n, n)' "
      "--effort thorough --timeout 1";
  const ProgramRun run = Workspace().run(claim);
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.out, testing::ContainsRegex("out of time, with no violation in [1-9]"));
}

// MPFR's own erfc takes minutes here, and cannot be interrupted.
TEST(Audit, TheFarTailOfErfcIsDecidedAtTheHighestPrecision) {
  EXPECT_EQ(
      Workspace().run("audit -e 'erfc(90) > erfc(90.5) > erfc(1000) > 0' --bits 16384").status, 0);
}

TEST(Range, AMinimumThatTakesAllItsTimeLeavesSomeForTheMaximum) {
  const ProgramRun run = Workspace().run(
      "range -e 'sin(a*b - c*d)^2 + cos(a*b - c*d)^2 + sin(a*c*e)*sin(b*d*e)' "
      "--for 'a, b, c, d, e in [0, 30]' --effort thorough --timeout 1");
  EXPECT_THAT(run.out, AllOf(HasSubstr("max in ["), Not(HasSubstr("inf"))));
}

TEST(Range, EnclosesTheExtremesAndSaysWhereTheyAre) {
  const ProgramRun run = Workspace().run("range -e 'x*exp(-x)' --for 'x in [0, 10]' --json");
  ASSERT_EQ(run.status, 0) << run.err;
  const Json figures = Json::parse(run.out).at("figures");
  EXPECT_EQ(figures["min_low"], 0);
  EXPECT_EQ(figures["min_high"], 0);
  EXPECT_LE(figures["max_low"], std::exp(-1.0));
  EXPECT_GE(figures["max_high"], std::exp(-1.0));
  EXPECT_NEAR(figures["max_low"], figures["max_high"], 1e-10);
  EXPECT_NEAR(figures["max_at.x"], 1, 1e-4);
}

TEST(Range, SaysWhetherTheExpressionIsProvedToBeDefined) {
  const auto run = [](const std::string& expression) {
    return Workspace().run("range --for 'x in [0, 1]' --effort quick --json -e '" + expression +
                           "'");
  };
  EXPECT_EQ(Json::parse(run("sqrt(x)").out)["figures"]["defined"], "proved");
  // The pole has no closed form, so it is neither found nor ruled out.
  const ProgramRun pole = run("atan(1/(cos(x) - x))");
  EXPECT_EQ(Json::parse(pole.out)["figures"]["defined"], "unknown");
  EXPECT_EQ(pole.status, 3);
}

TEST(Range, FindsPointsOnAnEquality) {
  const ProgramRun run = Workspace().run(
      "range -e 'x + y' --for 'x in [-1, 1]' --for 'y in [-1, 1]' --assume 'x^2 + y^2 == 1' "
      "--effort quick --json");
  const Json figures = Json::parse(run.out).at("figures");
  EXPECT_LE(figures["max_low"], std::sqrt(2.0));
  EXPECT_GE(figures["max_high"], std::sqrt(2.0));
  EXPECT_NEAR(figures["max_low"], figures["max_high"], 1e-4);
}

TEST(Range, RefusesAnExpressionThatIsUndefinedSomewhere) {
  const ProgramRun run = Workspace().run("range -e 'log(x)' --for 'x in [0, 1]'");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("log(0)"));
}

}  // namespace
}  // namespace lemmata::test
