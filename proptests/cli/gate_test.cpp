#include <fmt/format.h>
#include <gmock/gmock.h>

#include "lemmata/reports/json.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;

constexpr const char* kCheck =
    "check cdcpg/shift-can-hurt cdcpg/noise-witness 'cdcpg/lcq-ablation*' cdcpg/lcq-reference "
    "coopts/covering --effort quick ";

std::string claim_table(const std::string& id, const std::string& statement) {
  return fmt::format("[[claim]]\nid = '{}'\nfor = 'x in [0, 1]'\nholds = '{}'\n", id, statement);
}

std::string power_table(const std::string& group, double power) {
  std::string text;
  for (int x = 1; x <= 40; ++x) text += fmt::format("{},{},{}\n", group, x, std::pow(x, power));
  return text;
}

class Ci : public testing::Test {
 protected:
  /// Returns all that was printed.
  std::string run(const std::string& arguments, int status = 0) {
    const ProgramRun done = workspace.run(arguments);
    EXPECT_EQ(done.status, status) << arguments << '\n' << done.out << done.err;
    return done.out + done.err;
  }

  std::string untimed(const std::string& file) {
    const std::string text = workspace.read(file);
    return text.substr(0, text.find("\"timing\""));
  }

  void expect_shards_to_merge(const std::string& command, int count) {
    run(command + "--out whole");
    std::string files;
    for (int i = 1; i <= count; ++i) {
      run(fmt::format("{0}--shard {1}/{2} --baseline whole/results.json --out {1}", command, i,
                      count));
      files.insert(0, fmt::format("{}/results.json ", i));
    }
    run("report " + files + "--baseline whole/results.json --out merged");
    EXPECT_EQ(untimed("merged/results.json"), untimed("whole/results.json"));
    EXPECT_EQ(workspace.read("merged/index.html"), workspace.read("whole/index.html"));
  }

  Workspace workspace;
};

TEST_F(Ci, AnotherSeedThreadCountOrSelectionIsNoRegression) {
  run(std::string(kCheck) + "--save-baseline kept/baseline.json");
  EXPECT_THAT(run(std::string(kCheck) + "--seed 9 --threads 1 --baseline kept/baseline.json"),
              HasSubstr("0 regressions"));
  run("check cdcpg/noise-witness --effort quick --baseline kept/baseline.json");
}

TEST_F(Ci, AClaimThatVanishesOrWeakensFailsTheRunAndTheDiff) {
  workspace.write("c.toml", claim_table("kept", "x <= 1") + claim_table("gone", "x <= 2"));
  run("audit c.toml --out old");
  workspace.write("c.toml", claim_table("kept", "x <= 1/2") + "expect = 'refuted'\n" +
                                claim_table("added", "x <= 3"));
  run("audit c.toml --out new");
  for (const char* command : {"audit c.toml --baseline old/results.json --out gated",
                              "report gated/results.json", "diff old/results.json new/results.json",
                              "report new/results.json --baseline old/results.json"}) {
    EXPECT_THAT(run(command, 1),
                testing::AllOf(HasSubstr("kept: It was proved, and is now refuted."),
                               HasSubstr("gone: It was proved, and has vanished.")));
  }
  EXPECT_THAT(run("diff old/results.json new/results.json --json", 1), HasSubstr("It is new"));
  run("diff old/results.json old/results.json");
}

TEST_F(Ci, NoOutputReplacesAFileOfAnotherKind) {
  const std::string claims = claim_table("a", "x <= 1/2") + claim_table("b", "x <= 1");
  workspace.write("c.toml", claims);
  EXPECT_THAT(run("audit c.toml --save-baseline c.toml", 2), HasSubstr("is no baseline"));
  EXPECT_EQ(workspace.read("c.toml"), claims);

  for (int again = 0; again < 2; ++again) run("audit c.toml --out o --save-baseline b.json", 1);
  workspace.write("b.json", workspace.read("b.json") + "<<<<<<< A conflict\n");
  run("audit c.toml --save-baseline b.json", 1);
  for (const std::string name :
       {"results.json", "index.html", "junit.xml", "summary.md", "witnesses/a.toml"}) {
    workspace.write("o/" + name, "{}\n");
    EXPECT_THAT(run("audit c.toml --out o", 2), HasSubstr(name + "', which Lemmata did not write"));
    EXPECT_EQ(workspace.read("o/" + name), "{}\n");
    workspace.write("o/" + name, "");
  }
  workspace.write("curves.csv", "seed,x,y\n");
  EXPECT_THAT(run("run lcq --set iterations=0 --out .", 2), HasSubstr("curves.csv"));
  for (int again = 0; again < 2; ++again) run("run lcq --set iterations=0 --out o");

  workspace.write("b.v", "(* Mine. *)\n");
  EXPECT_THAT(run("audit c.toml --coq . --json", 1), HasSubstr("would replace b.v"));
  EXPECT_EQ(workspace.read("b.v"), "(* Mine. *)\n");
}

TEST_F(Ci, ARateThatMovesInsideItsBoundIsARegression) {
  const std::string rate = "rate d.csv --x x --y y --at-most 1 ";
  workspace.write("d.csv", "method,x,y\n" + power_table("a", 0.5));
  run(rate + "--save-baseline b.json");
  workspace.write("d.csv", "method,x,y\n" + power_table("a", 0.52));
  run(rate + "--baseline b.json");
  workspace.write("d.csv", "method,x,y\n" + power_table("a", 0.7));
  EXPECT_THAT(run(rate + "--baseline b.json", 1), HasSubstr("slope is 0.7"));
}

TEST_F(Ci, ALargerErrorAtTheSameSlopeIsARegression) {
  const auto errors = [this](double factor) {
    std::string text = "h,error\n";
    for (int k = 1; k <= 6; ++k)
      text += fmt::format("{},{}\n", std::ldexp(1, -k), std::ldexp(factor, -2 * k));
    workspace.write("d.csv", text);
  };
  const std::string rate = "rate d.csv --x h --y error --equals 2 ";
  errors(1);
  run(rate + "--save-baseline b.json");
  errors(2);
  run(rate + "--baseline b.json");
  errors(1000);
  EXPECT_THAT(run(rate + "--baseline b.json", 1), HasSubstr("1000 times as large"));
}

TEST_F(Ci, FeaturesThatLoseTheirConditioningAreARegression) {
  const std::string critic = "critic --features f.csv --next f.csv --gamma 0.5 --expect open ";
  workspace.write("f.csv", "1,0\n0,1\n");
  run(critic + "--save-baseline b.json");
  workspace.write("f.csv", "1,0\n0,0.5\n");
  EXPECT_THAT(run(critic + "--baseline b.json", 1), HasSubstr("lambda_min_low"));
}

TEST_F(Ci, ASharpBoundThatTurnsLooseIsARegression) {
  const auto audit = [](int factor) {
    return fmt::format(
        "audit -e 'norm(A*v) <= {}*norm(A)*norm(v)' --for 'A in matrix(2, 2, [-1, 1])' "
        "--for 'v in vector(2, [-1, 1])' --effort quick ",
        factor);
  };
  run(audit(1) + "--save-baseline b.json");
  run(audit(1) + "--baseline b.json --seed 2");
  EXPECT_THAT(run(audit(2) + "--baseline b.json", 1), HasSubstr("The figure tightness is"));
}

TEST_F(Ci, ARangeThatMovesIsARegression) {
  run("range -e 'x*exp(-x)' --for 'x in [0, 9]' --save-baseline b.json");
  run("range -e 'x * exp(-x)' --for 'x in [0,9]' --baseline b.json");
  EXPECT_THAT(run("range -e 'x*exp(-x)' --for 'x in [0, 5]' --baseline b.json", 1),
              HasSubstr("The problem changed"));
  EXPECT_THAT(run("range -e 'x*exp(-2*x)' --for 'x in [0, 9]' --baseline b.json", 1),
              HasSubstr("max: It was in"));
  run("range -e x/2 --for 'x in [0, 9]' --save-baseline b.json");
  run("range -e 'x / 2' --for 'x in [0, 9]' --baseline b.json");
}

TEST_F(Ci, ARewordedClaimIsARegressionUntilTheBaselineIsSavedAgain) {
  const std::string lemma = "audit -e 'log(1+x) <= x' --for 'x in (-1, inf)' ";
  run(lemma + "--save-baseline b.json");
  run("audit -e ' log( 1 + x )<=x' --for 'x  in(-1,inf)' --baseline b.json");
  for (const std::string& other :
       {lemma + "--assume 'x > 5' ", std::string("audit -e 'log(1+x) <= x' --for 'x in [0, 1]' "),
        std::string("audit -e '1 <= 2' ")})
    EXPECT_THAT(run(other + "--baseline b.json", 1), HasSubstr("The statement changed"));
  run("audit -e '1 <= 2' --save-baseline b.json");
  run("audit -e '1 <= 2' --baseline b.json");
}

TEST_F(Ci, AnotherWindowOfARateOrDiscountOfACriticIsARegression) {
  workspace.write("d.csv", "method,x,y\n" + power_table("a", 0.5));
  workspace.write("f.csv", "1,0\n0,1\n");
  const std::string rate = "rate d.csv --x x --y y --at-most 1 ";
  run(rate + "--save-baseline b.json");
  EXPECT_THAT(run(rate + "--to 30 --baseline b.json", 1), HasSubstr("The hypotheses changed"));
  const std::string critic = "critic --features f.csv --next f.csv --expect open ";
  run(critic + "--gamma 0.5 --save-baseline b.json");
  run(critic + "--gamma 0.50 --baseline b.json");
  EXPECT_THAT(run(critic + "--gamma 0.49 --baseline b.json", 1), HasSubstr("γ = 0.49"));
}

TEST_F(Ci, ARunThatDoesNotPassKeepsItsBaselineUnderAnyName) {
  run("audit -e '1 < 2' --save-baseline b.json");
  const std::string kept = workspace.read("b.json");
  ASSERT_EQ(workspace.shell("ln -s b.json link && ln -s . here").status, 0);
  for (const std::string name : {"b.json", "./b.json", "link", "here/b.json", "new/../b.json"}) {
    for (const std::string& files : {"--baseline b.json --save-baseline " + name,
                                     "--baseline link --json --save-baseline " + name}) {
      EXPECT_THAT(run("audit -e '2 < 1' --expect refuted " + files, 1), HasSubstr("not replaced"));
      EXPECT_EQ(workspace.read("b.json"), kept) << files;
    }
  }
  run("audit -e '2 < 1' --expect refuted --baseline b.json --save-baseline other.json", 1);
  EXPECT_THAT(workspace.read("other.json"), HasSubstr("refuted"));
  run("audit -e '1 < 2' --seed 77 --baseline b.json --save-baseline b.json");
  EXPECT_THAT(workspace.read("b.json"), HasSubstr("--seed 77"));
}

TEST_F(Ci, APartialRunKeepsItsBaseline) {
  workspace.write("s.toml",
                  "[[claim]]\nid = 'a'\nholds = '2 > 1'\n[[claim]]\nid = 'b'\nholds = '1 <= 2'\n");
  run("audit s.toml --out out");
  const std::string kept = workspace.read("out/results.json");
  for (const std::string shard : {"1/2", "3/3"}) {
    const std::string partial = "audit s.toml --baseline out/results.json --shard " + shard;
    EXPECT_THAT(run(partial + " --save-baseline out/results.json"), HasSubstr("not replaced"));
    EXPECT_THAT(run(partial + " --out out"), HasSubstr("results.partial.json"));
    EXPECT_EQ(workspace.read("out/results.json"), kept) << shard;
  }
}

TEST_F(Ci, AnUnsettledRangeKeepsItsBaseline) {
  const std::string range =
      "range -e 'x*sin(x)' --for 'x in [0, 99]' --timeout 1e-9 --save-baseline b.json ";
  run(range, 3);
  const std::string kept = workspace.read("b.json");
  run(range + "--baseline b.json --seed 2", 3);
  EXPECT_EQ(workspace.read("b.json"), kept);
}

TEST_F(Ci, ResultsThatServeAsTheBaselineOutlastAFailingRun) {
  run("audit -e '1 < 2' --out out");
  const std::string kept = workspace.read("out/results.json");
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_THAT(run("audit -e '1 < 3' --baseline out/results.json --out ./out/", 1),
                HasSubstr("results.failed.json"));
  }
  EXPECT_EQ(workspace.read("out/results.json"), kept);
  EXPECT_THAT(workspace.read("out/results.failed.json"), HasSubstr("regressions"));
  EXPECT_THAT(workspace.read("out/junit.xml"), HasSubstr("Regression"));
}

TEST_F(Ci, ABadBaselineIsRefusedBeforeTheWork) {
  run("range -e 1 --for 'x in [0, 1]' --effort thorough --save-baseline range.json");
  workspace.write("quick.json", to_json(Results{.effort = Effort::kQuick}));
  workspace.write("cut.json", "{\"format\": 1,");
  for (const auto& [file, cause] :
       {std::pair("quick.json", "effort is quick"), std::pair("cut.json", "not valid JSON"),
        std::pair("range.json", "holds a range"), std::pair("none.json", "No such file")}) {
    const ProgramRun done =
        workspace.run(std::string("check --effort thorough --baseline ") + file);
    EXPECT_EQ(done.status, 2);
    EXPECT_EQ(done.out, "");
    EXPECT_THAT(done.err, testing::AllOf(HasSubstr(file), HasSubstr(cause)));
  }
  EXPECT_THAT(run("diff quick.json range.json", 2), HasSubstr("effort"));
}

TEST_F(Ci, ABaselineIsSavedThroughALinkAndNotOverAPipe) {
  ASSERT_EQ(workspace.shell("mkfifo pipe && touch b.json && ln -s b.json link").status, 0);
  EXPECT_THAT(run("audit -e '1 < 2' --save-baseline pipe", 2), HasSubstr("needs a file"));
  run("audit -e '1 < 2' --save-baseline link");
  EXPECT_THAT(workspace.read("b.json"), HasSubstr("proved"));
}

TEST_F(Ci, ShardsOfTheCatalogueMergeToTheWholeRun) { expect_shards_to_merge(kCheck, 3); }

TEST_F(Ci, ShardsOfAnAuditMergeEvenWhenSomeAreEmpty) {
  workspace.write("d.csv", "method,x,y\n" + power_table("z", 0.5) + power_table("y", 0.25));
  workspace.write("c.toml", claim_table("r/x", "x <= 1") +
                                "[[rate]]\nid = 'r'\ndata = 'd.csv'\nx = 'x'\ny = 'y'\n"
                                "group = 'method'\nat_most = 1\n" +
                                claim_table("last", "x <= 1/2") + "expect = 'refuted'\n");
  expect_shards_to_merge("audit c.toml ", 2);
  expect_shards_to_merge("audit c.toml ", 4);
  EXPECT_THAT(workspace.read("merged/witnesses/last.toml"), HasSubstr("[[claim]]"));
}

TEST_F(Ci, ShardsMergeOnlyIfTheySawTheSameClaims) {
  const auto shard = [this](int index, const char* bound, const char* entry, const char* rate) {
    const std::string folder = fmt::format("checkout{}/", index);
    create_directory(workspace.path() / folder);
    workspace.write(folder + "m.csv", entry);
    workspace.write(folder + "d.csv", "method,x,y\n" + power_table("a", 0.5));
    workspace.write(folder + "c.toml",
                    claim_table("typed", bound) +
                        claim_table("loads", "x <= trace(load(\"m.csv\"))") +
                        "[[rate]]\nid = 'r'\ndata = 'd.csv'\nx = 'x'\ny = 'y'\nat_most = " + rate);
    run(fmt::format("audit {0}c.toml --shard {1}/2 --out {1}", folder, index));
  };
  const std::string merge = "report 1/results.json 2/results.json";
  shard(1, "x <= 1", "2\n", "1");
  shard(2, "x <= 2", "2\n", "1");
  EXPECT_THAT(run(merge, 2), HasSubstr("'typed' differs"));
  shard(2, "x <= 1", "3\n", "1");
  EXPECT_THAT(run(merge, 2), HasSubstr("'loads' differs"));
  shard(2, "x <= 1", "2\n", "2");
  EXPECT_THAT(run(merge, 2), HasSubstr("'r' differs"));
  shard(2, "x <= 1", "2\n", "1 # A comment.");
  run(merge);

  for (const std::string file : {"1/results.json", "2/results.json"}) {
    Results results = from_json(workspace.read(file));
    results.shard->fingerprints.clear();
    workspace.write(file, to_json(results));
    run(merge, file.starts_with('1') ? 2 : 0);
  }
}

TEST_F(Ci, OverlappingMissingOrMismatchedShardsAreErrors) {
  workspace.write("c.toml", claim_table("a", "x <= 1") + claim_table("b", "x <= 2"));
  workspace.write("other.toml", claim_table("c", "x <= 1") + claim_table("b", "x <= 2"));
  workspace.write("1.json", run("audit c.toml --shard 1/2 --json"));
  const auto beside_first = [this](const std::string& arguments) {
    workspace.write("2.json", run("audit --json " + arguments));
    return run("report 1.json 2.json --out merged", 2);
  };
  EXPECT_THAT(run("report 1.json --out merged", 2), HasSubstr("shard 2/2 is missing"));
  EXPECT_THAT(beside_first("c.toml --shard 1/2"), HasSubstr("overlap"));
  EXPECT_THAT(beside_first("c.toml --shard 2/3"), HasSubstr("numbers of shards"));
  EXPECT_THAT(beside_first("c.toml --shard 2/2 --seed 2"), HasSubstr("seeds are 1 and 2"));
  EXPECT_THAT(beside_first("c.toml --shard 2/2 --effort quick"), HasSubstr("efforts"));
  EXPECT_THAT(beside_first("c.toml --shard 2/2 --bits 128"), HasSubstr("bits"));
  EXPECT_THAT(beside_first("other.toml --shard 2/2"), HasSubstr("different claims"));
  EXPECT_THAT(beside_first("c.toml"), HasSubstr("only one of them is a shard"));
  EXPECT_THAT(run("report 2.json 2.json", 2), HasSubstr("both hold 'a'"));
  Results emptied = from_json(run("audit c.toml --shard 2/2 --json"));
  emptied.claims.clear();
  workspace.write("2.json", to_json(emptied));
  EXPECT_THAT(run("report 1.json 2.json --out merged", 2), HasSubstr("is missing 'b'"));
  EXPECT_FALSE(std::filesystem::exists(workspace.path() / "merged"));
  for (const std::string shard : {"0/2", "3/2", "1/0", "1", "a/b", "1/2/3"})
    EXPECT_THAT(run("audit c.toml --shard " + shard, 2), HasSubstr("--shard"));
}

}  // namespace
}  // namespace lemmata::test
