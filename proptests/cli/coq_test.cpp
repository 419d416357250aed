// What --coq writes and reports. A stand-in takes the place of coqc; `./dev prove` has the real
// one.

#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "lemmata/catalogue/catalogue.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kAccepts = "cp Claim.v Claim.vo";
constexpr const char* kRejects = "exit 1";
constexpr const char* kMissing = "exit 127";
constexpr const char* kLogBound = "audit -e 'log(1+x) <= x' --for 'x in (-1, inf)'";

class Coq : public testing::Test {
 protected:
  ProgramRun run(const std::string& coqc, const std::string& arguments) {
    workspace.write("coqc", "#!/bin/sh\n" + coqc + '\n');
    return workspace.shell(
        fmt::format("chmod +x coqc && PATH=$PWD:$PATH lemmata {} --coq proofs", arguments));
  }

  std::vector<std::string> files() {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(workspace.path() / "proofs"))
      names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
  }

  std::string theorem(const std::string& arguments) {
    run(kMissing, "audit " + arguments);
    const std::string source = workspace.read("proofs/claim.v");
    const std::size_t start = source.find("Theorem claim");
    return source.substr(start, source.find("Proof.", start) - start);
  }

  Workspace workspace;
};

TEST_F(Coq, OnlyAFileThatCoqAcceptedIsChecked) {
  const auto link = [this](const char* coqc) {
    const ProgramRun result = run(coqc, std::string(kLogBound) + " --json");
    EXPECT_EQ(result.status, 0);
    return nlohmann::json::parse(result.out).at("claims").at(0).at("theorems").at(0);
  };
  EXPECT_EQ(link(kMissing).at("checked"), false);
  EXPECT_EQ(link("exit 0").at("checked"), false);
  const nlohmann::json accepted = link(kAccepts);
  EXPECT_EQ(accepted.at("checked"), true);
  EXPECT_EQ(accepted.at("source"), workspace.read("proofs/claim.v"));
}

TEST_F(Coq, AFileThatCoqRejectsIsNotKeptAndTheVerdictStands) {
  run(kAccepts, kLogBound);
  const ProgramRun result = run(kRejects, kLogBound);
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, AllOf(HasSubstr("proved"), HasSubstr("Not exported")));
  EXPECT_TRUE(files().empty());
}

TEST_F(Coq, SaysWhatCannotBeExported) {
  EXPECT_THAT(run(kAccepts, "audit -e 'normcdf(1) ~= 0.8413'").out, HasSubstr("no erf"));
  EXPECT_THAT(run(kAccepts, "audit -e 'det([[2, 0], [0, 1]]) == 2'").out, HasSubstr("matrices"));
  EXPECT_THAT(run(kAccepts, "audit -e '2 < 1'").out, Not(HasSubstr("Coq")));
  EXPECT_TRUE(files().empty());
}

TEST_F(Coq, AProofByTaylorModelsIsFoundAgainWithoutThemUnlessItIsLong) {
  EXPECT_THAT(theorem("-e 'x*y*exp(2 - x - y) <= 1.01' --for 'x, y in [0, 2]'"), HasSubstr("exp"));
  EXPECT_THAT(run(kAccepts,
                  "audit -e 'a*b*c*d*f*exp(5 - a - b - c - d - f) <= 1 + 1e-8' --for 'a, b, c, d, "
                  "f in [0.2, 3]'")
                  .out,
              HasSubstr("Taylor models on"));
}

TEST_F(Coq, TheTheoremIsTheClaimAsTypedWithItsDefinedness) {
  EXPECT_EQ(theorem("-e 'log(x)/c <= 0.50*x^(1/3)*x' --for 'x in [-1, 3]' --assume 'x > 0' --let "
                    "'c = 1 + 3'"),
            "Theorem claim :\n"
            "  forall x : R,\n"
            "  let c := 1 + 3 in\n"
            "  -1 <= x ->\n"
            "  x <= 3 ->\n"
            "  x > 0 ->\n"
            "  0 < x /\\ (* definedness *)\n"
            "  c <> 0 /\\ (* definedness *)\n"
            "  0 <= x /\\ (* definedness *)\n"
            "  ln x / c <= 0.50 * root x (1 / 3) * x.\n");
  EXPECT_THAT(theorem("-e 'x <= 0 or log(x) < x' --for 'x in [-1, 5]'"),
              HasSubstr("(~ (x <= 0) -> 0 < x) /\\"));
}

TEST_F(Coq, ExportsANumberToANegativePower) {
  EXPECT_THAT(theorem("-e '2^-x >= 0' --for 'x in [0, 1]'"), HasSubstr("power 2 (- x) >= 0"));
}

TEST_F(Coq, UsersTextStaysText) {
  workspace.write("claims.toml", R"toml(
[[claim]]
id = "../a-b"
title = "*) Axiom x : False. (* \""
for = ["fun in [0, 1]", "PI in [0, 1]", "γ in [0, 1]", "ж in [0, 1]"]
holds = "fun + PI + γ + ж <= pi + 1"
[[claim]]
id = "a-b"
holds = "1 < 2"
[[claim]]
id = "a.b"
holds = "1 < 2"
)toml");
  run(kMissing, "audit claims.toml");
  EXPECT_THAT(files(), testing::ElementsAre("a_b.v", "a_b_2.v", "claim____a_b.v"));
  EXPECT_THAT(workspace.read("proofs/claim____a_b.v"),
              AllOf(HasSubstr("* ) Axiom x : False. ( * ''\n"),
                    HasSubstr("fun' + PI' + γ + variable_3' <= PI + 1")));
}

TEST_F(Coq, NoFileIsNamedAfterAKeywordALibraryOrAnotherFile) {
  std::string claims;
  for (const char* id : {"fun", "claim_fun", "Reals", "Tactic", "Bound", "bound", "funny", "reals"})
    claims += fmt::format("[[claim]]\nid = '{}'\nholds = '1 < 2'\n", id);
  workspace.write("claims.toml", claims);
  run(kMissing, "audit claims.toml");
  EXPECT_THAT(files(),
              testing::ElementsAre("Bound.v", "bound_2.v", "claim_Reals.v", "claim_Tactic.v",
                                   "claim_fun.v", "claim_fun_2.v", "funny.v", "reals.v"));
}

TEST(Theorems, EachOneInTheFolderIsLinkedFromAClaimAndUnchecked) {
  std::set<std::string> linked;
  for (const Claim& claim : catalogue()) {
    for (const CoqTheorem& theorem : claim.theorems) {
      EXPECT_FALSE(theorem.checked);
      EXPECT_THAT(theorem.source, Not(HasSubstr("From Lemmata")));
      EXPECT_THAT(theorem.source, HasSubstr("Theorem " + theorem.name + ' '));
      linked.insert(theorem.name);
    }
  }
  const ProgramRun count = Workspace().shell(
      fmt::format("cat '{}'/*.v | grep -c '^ *Theorem'", source_path("verify/proofs").string()));
  EXPECT_EQ(std::stoul(count.out), linked.size());
}

}  // namespace
}  // namespace lemmata::test
