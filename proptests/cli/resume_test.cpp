#include <csignal>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using Json = nlohmann::ordered_json;

const std::string kCheck =
    "check cdcpg/splitting-identity cdcpg/rff-error-rate coopts/lmc-limit-as-printed --effort "
    "quick";

std::vector<std::string> journals(const Workspace& workspace) {
  std::vector<std::string> names;
  for (const auto& item : std::filesystem::directory_iterator(workspace.path() / "out")) {
    const std::string name = item.path().filename();
    if (name.starts_with("unfinished")) names.push_back("out/" + name);
  }
  return names;
}

/// Finishes every claim, and then cannot write its results.
void fail_at_the_end(const Workspace& workspace, const std::string& arguments) {
  std::filesystem::create_directories(workspace.path() / "out/results.json/obstacle");
  ASSERT_EQ(workspace.run(arguments + " --out out").status, 2);
  std::filesystem::remove_all(workspace.path() / "out/results.json");
}

class Stopped : public testing::TestWithParam<int> {};

TEST_P(Stopped, ARunGoesOnToTheSameClaims) {
  const Workspace workspace;
  // The first line of output says that a claim is finished. A shell's background jobs ignore
  // SIGINT.
  const ProgramRun stopped = workspace.shell(
      fmt::format("mkfifo lines; env --default-signal=INT lemmata {} --out out >lines & "
                  "{{ read first; kill -{} $!; cat; }} <lines; wait $!",
                  kCheck, GetParam()));
  ASSERT_EQ(stopped.status, 128 + GetParam()) << stopped.err;
  ASSERT_EQ(journals(workspace).size(), 1);
  const std::string kept = workspace.read(journals(workspace)[0]);
  workspace.write(journals(workspace)[0], kept + "0123 0.5 {\"id\": \"cut sh");

  const ProgramRun resumed = workspace.run(kCheck + " --out out --resume --json");
  ASSERT_EQ(resumed.status, 0) << resumed.err;
  const Json results = Json::parse(resumed.out);
  EXPECT_EQ(results["claims"].dump(),
            Json::parse(workspace.run(kCheck + " --json").out)["claims"].dump());
  const double first_time = results["timing"]["cdcpg/splitting-identity"];
  EXPECT_THAT(kept, HasSubstr(fmt::format(" {} ", first_time))) << "It was run again.";
  EXPECT_THAT(journals(workspace), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Resume, Stopped, testing::Values(SIGINT, SIGKILL));

TEST(Resume, ChecksAnEditedClaimAgain) {
  const Workspace workspace;
  const auto write_claims = [&workspace](int bound) {
    workspace.write("claims.toml", fmt::format("[[claim]]\nid = 'a'\nholds = '1 < 2'\n"
                                               "[[claim]]\nid = 'b'\nholds = '2 < {}'\n",
                                               bound));
  };
  write_claims(3);
  fail_at_the_end(workspace, "audit claims.toml");
  write_claims(1);
  const ProgramRun run = workspace.run("audit claims.toml --out out --resume");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, HasSubstr("1 proved, 1 refuted"));
}

TEST(Resume, GoesByTheNumbersInALoadedFileAndNotByItsTime) {
  for (const char* claim : {R"toml(holds = 'trace(load("a.csv")) < 3')toml",
                            "let = 'A = load(\"a.csv\")'\nholds = 'trace(A) < 3'",
                            "for = 'x in [0, trace(load(\"a.csv\"))]'\nholds = 'x < 3'"}) {
    const Workspace workspace;
    workspace.write("claims.toml", fmt::format("[[claim]]\nid = 'a'\n{}\n"
                                               "[[claim]]\nid = 'b'\nholds = '1 < 2'\n",
                                               claim));
    workspace.write("a.csv", "1,0\n0,1\n");
    const auto time = last_write_time(workspace.path() / "a.csv");
    fail_at_the_end(workspace, "audit claims.toml");
    workspace.write("a.csv", "1,0\n0,5\n");
    last_write_time(workspace.path() / "a.csv", time);
    EXPECT_THAT(workspace.run("audit claims.toml --out out --resume").out,
                HasSubstr("1 proved, 1 refuted"))
        << claim;
  }
}

TEST(Resume, RefusesAnotherRunsWorkAndLeavesItThere) {
  const Workspace workspace;
  const std::string check = "check 'coopts/*-lemmas' --effort quick";
  fail_at_the_end(workspace, check);
  const ProgramRun refused = workspace.run(check + " --seed 2 --out out --resume");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("--seed 1"));
  EXPECT_EQ(workspace.run(check + " --seed 2 --out out").status, 0);
  EXPECT_EQ(journals(workspace).size(), 1);
}

TEST(Resume, StartsAfreshInAnEmptyFolderAndNeedsAFolder) {
  const std::string check = "check 'coopts/*-lemmas' --effort quick --resume";
  EXPECT_EQ(Workspace().run(check + " --out out").status, 0);
  EXPECT_THAT(Workspace().run(check).err, HasSubstr("--out"));
}

}  // namespace
}  // namespace lemmata::test
