// Each launcher is stood in for by the environment variables that it sets.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;

constexpr const char* kAudit = "audit -e '1 < 2'";
constexpr const char* kSbatch = "SLURM_JOB_ID=7 SLURM_NTASKS=4 SLURM_PROCID=0";
constexpr const char* kSrun =
    "SLURM_NTASKS=4 SLURM_STEP_ID=0 SLURM_STEP_NUM_TASKS=4 SLURM_PROCID=2";
constexpr const char* kMpich = "PMI_SIZE=4 PMI_RANK=2";
constexpr const char* kOpenMpi = "OMPI_COMM_WORLD_SIZE=4 OMPI_COMM_WORLD_RANK=2";

void expect_status(const std::string& variables, const std::string& arguments, int status) {
  const Workspace workspace;
  const ProgramRun run =
      workspace.shell(fmt::format("{} lemmata {} --out out", variables, arguments));
  EXPECT_EQ(run.status, status) << variables << ' ' << arguments << '\n' << run.err;
  EXPECT_EQ(exists(workspace.path() / "out"), status == 0);
  if (status != 0) {
    EXPECT_THAT(run.err, testing::AllOf(HasSubstr("several processes"), HasSubstr("--shard")));
  }
}

TEST(Launcher, ProcessesThatWouldRepeatEachOtherAreRefused) {
  for (const char* variables :
       {kSrun, kMpich, "PMI_SIZE=2 PMI_RANK=0", "SLURM_NTASKS=2 SLURM_STEP_ID=3 SLURM_PROCID=0",
        "SLURM_NTASKS=2 SLURM_PROCID=1", "MV2_COMM_WORLD_SIZE=2", "PMIX_RANK=1"}) {
    for (const char* arguments : {kAudit, "check coopts/covering", "run chain"})
      expect_status(variables, arguments, 2);
  }
  for (const char* arguments : {kAudit, "range -e x --for 'x in [0, 1]'"})
    expect_status(kOpenMpi, arguments, 2);
}

TEST(Launcher, OneProcessRuns) {
  for (const char* more :
       {"", "SLURM_ARRAY_TASK_ID=3", "SLURM_STEP_ID=4294967290", "SLURM_STEP_NUM_TASKS=1",
        "SLURM_STEP_NUM_TASKS=4 PMI_SIZE=1", "SLURM_STEP_NUM_TASKS=4 OMPI_COMM_WORLD_SIZE=1"})
    expect_status(fmt::format("{} {}", kSbatch, more), kAudit, 0);
}

TEST(Launcher, ProcessesWithWorkOfTheirOwnRun) {
  for (const std::string variables : {kSrun, kMpich, kOpenMpi}) {
    for (const char* own : {"3/4", "7/8"})
      expect_status(variables, fmt::format("{} --shard {}", kAudit, own), 0);
    for (const char* shared : {"1/4", "3/3", "1/1"})
      expect_status(variables, fmt::format("{} --shard {}", kAudit, shared), 2);
    expect_status(variables + " LEMMATA_ALONE=1", "run lcq --set iterations=0", 0);
  }
}

}  // namespace
}  // namespace lemmata::test
