#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "lemmata/numeric/kernels/targets.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;
using Json = nlohmann::ordered_json;

class Cluster : public testing::Test {
 protected:
  void SetUp() override {
    if (workspace.shell("command -v mpirun").status != 0) GTEST_SKIP() << "There is no Open MPI.";
  }

  /// The ranks are on this machine, and talk through shared memory.
  [[nodiscard]] ProgramRun on_ranks(int count, const std::string& command) const {
    return workspace.shell(
        fmt::format("mpirun --allow-run-as-root --oversubscribe --mca plm isolated --mca pml ob1 "
                    "--mca btl self,vader -n {} {}",
                    count, command));
  }

  void expect_same_on_any_ranks(const std::string& arguments) const {
    const auto without_timing = [](const ProgramRun& run) {
      EXPECT_EQ(run.status, 0) << run.err;
      Json results = Json::parse(run.out);
      results.erase("timing");
      return results.dump();
    };
    const std::string alone = without_timing(workspace.run(arguments + " --json"));
    for (const int count : {2, 4}) {
      const ProgramRun run = on_ranks(count, "lemmata " + arguments + " --json");
      EXPECT_EQ(without_timing(run), alone) << count << " ranks";
      EXPECT_EQ(Json::parse(run.out)["timing"]["(ranks)"], count);
      EXPECT_EQ(run.out.find("(shared loops)") == std::string::npos,
                arguments.starts_with("audit"));
    }
  }

  Workspace workspace;
};

TEST_F(Cluster, EachKindOfCheckGivesTheSameClaims) {
  expect_same_on_any_ranks(
      "check cdcpg/excitation-bound cdcpg/lstd-concentration cdcpg/shift-can-hurt "
      "coopts/lmc-limit-as-printed coopts/weight-bounds coopts/gaussian-lemmas --effort quick");
}

TEST_F(Cluster, ClaimFilesGiveTheSameClaims) {
  expect_same_on_any_ranks(fmt::format("audit --effort quick {} {}",
                                       source_path("examples/small-paper.toml").string(),
                                       source_path("examples/data/claims.toml").string()));
}

TEST_F(Cluster, BadInputThatOneRankFindsEndsTheRunWhichThenResumes) {
  workspace.write("c.toml",
                  "[[claim]]\nid = 'a'\nholds = '1 < 2'\n[[claim]]\nid = 'b'\nholds = '2 < 1'\n"
                  "[[rate]]\nid = 'r'\ndata = 'd.csv'\nx = 'h'\ny = 'error'\nequals = 2");
  const std::string audit = "lemmata audit c.toml --out out --resume";
  const ProgramRun stopped = on_ranks(3, audit);
  EXPECT_EQ(stopped.status, 2);
  EXPECT_THAT(stopped.err, HasSubstr("d.csv"));
  copy(source_path("examples/data/trapezoid.csv"), workspace.path() / "d.csv");
  const ProgramRun resumed = on_ranks(2, audit);
  EXPECT_EQ(resumed.status, 1) << resumed.err;
  EXPECT_THAT(resumed.out, HasSubstr("1 proved, 1 supported, 1 refuted"));
}

TEST_F(Cluster, ScenariosGiveTheSameFiguresAndCurves) {
  expect_same_on_any_ranks("run linear-mdp --set seeds=3 --set episodes=50");
  expect_same_on_any_ranks("run lcq --set seeds=3 --set iterations=2");
}

TEST_F(Cluster, OneRankWritesAndPrints) {
  const ProgramRun run = on_ranks(2, "lemmata check 'coopts/*-lemmas' --effort quick --out out");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(run.out.find("2 claims"), run.out.rfind("2 claims"));
  EXPECT_EQ(Json::parse(workspace.read("out/results.json"))["claims"].size(), 2);
}

TEST_F(Cluster, AllRanksRunOutOfTimeTogether) {
  const ProgramRun run = on_ranks(2, "lemmata check cdcpg/rff-error-rate --timeout 0.05");
  EXPECT_EQ(run.status, 3) << run.err;
  EXPECT_THAT(run.out, HasSubstr("ran out of time"));
}

TEST_F(Cluster, OneSeedsErrorEndsThemAll) {
  const ProgramRun run =
      on_ranks(2, "lemmata run linear-mdp --set seeds=1 --set method=lmc --set step_size=0.5");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("diverge"));
}

TEST_F(Cluster, RanksWithAShardEachWorkApart) {
  workspace.write("rank", R"(exec lemmata check 'coopts/*-lemmas' --effort quick \
  --shard $((OMPI_COMM_WORLD_RANK + 1))/2 --out part$OMPI_COMM_WORLD_RANK)");
  const ProgramRun run = on_ranks(2, "sh rank");
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(workspace.run("report part0/results.json part1/results.json").out,
              HasSubstr("2 claims"));
}

TEST_F(Cluster, ARunEndsAtItsTimeout) {
  const ProgramRun run = on_ranks(2, "lemmata run chain --set episodes=1000000 --timeout 0.05");
  EXPECT_EQ(run.status, 3) << run.err;
  EXPECT_THAT(run.err, HasSubstr("--timeout"));
}

TEST_F(Cluster, DifferentWorkIsRefused) {
  const ProgramRun run =
      on_ranks(2, "sh -c 'lemmata check coopts/covering --seed $OMPI_COMM_WORLD_RANK'");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("different work"));
}

TEST_F(Cluster, DifferentVectorInstructionsAreRefused) {
  const std::string best = kernels::vector_targets().front();
  if (best == "scalar") GTEST_SKIP() << "This processor has only one kind.";
  workspace.write("rank", "export LEMMATA_VECTORS=" + best + R"(
if [ $OMPI_COMM_WORLD_RANK = 1 ]; then LEMMATA_VECTORS=scalar; fi
exec lemmata check coopts/covering --effort quick
)");
  const ProgramRun run = on_ranks(2, "sh rank");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("different vector instructions"));
}

}  // namespace
}  // namespace lemmata::test
