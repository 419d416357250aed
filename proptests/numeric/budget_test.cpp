#include "lemmata/numeric/budget.hpp"

#include <gtest/gtest.h>

#include "lemmata/numeric/parallel.hpp"

namespace lemmata {
namespace {

TEST(Budget, AnInnerOneEndsOnlyItsOwnTask) {
  EXPECT_TRUE(fits_budget(10, [] {
    EXPECT_FALSE(fits_budget(100, [] { spend(101); }));
    spend(10);
  }));
  EXPECT_FALSE(fits_budget(10, [] { spend(11); }));
}

TEST(Budget, TheDeadlineEndsEveryTaskWithinIt) {
  const Budget past({.deadline = Deadline::clock::now() - std::chrono::seconds(1)});
  EXPECT_THROW(fits_budget(100, [] { spend(1); }), OutOfTime);
  EXPECT_THROW(parallel_for(8, [](std::size_t /*i*/) { check_time(); }), OutOfTime);
  const Budget untimed({.deadline = kNoDeadline});
  EXPECT_NO_THROW(check_time());
}

TEST(Budget, AParallelLoopGetsThePrecisionAndNoneOfTheWork) {
  const Budget budget({.work = 10, .bits = 100});
  const auto bits = parallel_map(8, [](std::size_t /*i*/) {
    spend(1000);
    return working_bits();
  });
  EXPECT_EQ(bits, std::vector(8, 100));
  EXPECT_FALSE(budget.is_spent());
}

}  // namespace
}  // namespace lemmata
