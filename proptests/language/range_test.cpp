#include "lemmata/language/range.hpp"

#include <gtest/gtest.h>

namespace lemmata::language {
namespace {

TEST(Range, TakesNoValueFromOutsideARangeOfLargeIntegers) {
  const ProblemText text{.ranges = {{"n in 2^60 + 100..2^60 + 110", "--for"}},
                         .subject = {"(n - 2^60)^2 + sin(n)", "-e"}};
  const Extremes extremes = find_range(text, {.effort = Effort::kQuick});
  EXPECT_LE(extremes.least.low, 100 * 100 + 1);
  EXPECT_GE(extremes.least.high, 100 * 100 - 1);
}

}  // namespace
}  // namespace lemmata::language
