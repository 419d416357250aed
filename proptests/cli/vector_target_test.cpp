#include <cstdlib>

#include <gmock/gmock.h>

#include "lemmata/numeric/kernels/targets.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

ProgramRun run_on(const std::string& target, const std::string& arguments) {
  setenv("LEMMATA_VECTORS", target.c_str(), 1);
  ProgramRun run = Workspace().run(arguments);
  unsetenv("LEMMATA_VECTORS");
  return run;
}

TEST(VectorTargets, EachHoldsTheKernelsToTheReferenceTier) {
  EXPECT_THAT(kernels::vector_targets(), testing::Contains("scalar"));
  for (const std::string& target : kernels::vector_targets()) {
    const ProgramRun run =
        run_on(target, "check --effort quick 'coopts/phe-law*' coopts/lmc-law cdcpg/confinement");
    EXPECT_EQ(run.status, 0) << target << '\n' << run.out << run.err;
  }
}

TEST(VectorTargets, AnUnknownOneIsBadInput) {
  const ProgramRun run = run_on("avx1024", "list");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, testing::HasSubstr("LEMMATA_VECTORS: 'avx1024' is not a vector target"));
}

}  // namespace
}  // namespace lemmata::test
