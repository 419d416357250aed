#include "lemmata/engine/run/alignment.hpp"

#include <Eigen/Core>
#include <gtest/gtest.h>

namespace lemmata::test {
namespace {

TEST(AlignmentDeathTest, AFileCompiledForWiderVectorsIsRefused) {
  EXPECT_TRUE(require_library_alignment(EIGEN_DEFAULT_ALIGN_BYTES));
  EXPECT_EXIT(require_library_alignment(2 * EIGEN_DEFAULT_ALIGN_BYTES), testing::ExitedWithCode(2),
              "same -march");
}

}  // namespace
}  // namespace lemmata::test
