#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/program.hpp"

namespace lemmata::test {
namespace {

// Running them takes too long for every change, and a patch that no longer fits would go unnoticed.
TEST(Mutants, EachStillFitsTheSourcesOrIsPlanted) {
  int count = 0;
  for (const auto& item : std::filesystem::recursive_directory_iterator(source_path("proptests"))) {
    if (item.path().extension() != ".patch") continue;
    const ProgramRun run = Workspace().shell(
        fmt::format("cd '{0}' && {1} <'{2}' || {1} --reverse <'{2}'", source_path("").string(),
                    "patch --dry-run --force --fuzz=0 -p1", item.path().string()));
    EXPECT_EQ(run.status, 0) << item.path() << run.out;
    ++count;
  }
  EXPECT_GE(count, 15);
}

}  // namespace
}  // namespace lemmata::test
