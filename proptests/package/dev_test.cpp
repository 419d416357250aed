#include <gmock/gmock.h>

#include "support/program.hpp"

namespace lemmata::test {
namespace {

TEST(Dev, TheFirstBuildFillsTheCompilersCache) {
  const Workspace workspace;
  copy(source_path("dev"), workspace.path());
  workspace.write("dpkg-query", "#!/bin/sh\necho installed\n");
  workspace.write("cmake", "#!/bin/sh\necho \"cmake $1, ccache ${CCACHE_DISABLE:-on}\"\n");
  const ProgramRun run = workspace.shell(
      "chmod +x dpkg-query cmake; unset CCACHE_DISABLE\n"
      "PATH=$PWD:$PATH CCACHE_DIR=$PWD/absent bash dev build");
  EXPECT_THAT(run.out, testing::HasSubstr("cmake --build, ccache on")) << run.err;
}

}  // namespace
}  // namespace lemmata::test
