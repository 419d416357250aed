#include "lemmata/stats/student_mixture.hpp"

#include <gtest/gtest.h>

#include "lemmata/stats/estimate.hpp"

namespace lemmata::test {
namespace {

TEST(StudentMixture, HasTheTailsOfStudentsDistribution) {
  for (const double freedom : {2.0, 3.0, 10.0, 70.0}) {
    for (const double tail : {0.005, 0.05, 0.2}) {
      const StudentMixture one{{{1, 3, 0.5, freedom}}};
      EXPECT_NEAR(one.cdf(student_interval(3, 0.5, freedom, 2 * tail).low), tail, tail / 4)
          << freedom;
    }
  }
}

TEST(StudentMixture, FindsQuantilesAmongPartsOfAnyScale) {
  const StudentMixture mixture{{{0.7, 1, 1e-5, 4}, {0.29, -2, 1, 2}, {0.01, 1e4, 1e6, 9}}};
  for (const double probability : {0.001, 0.1, 0.5, 0.999})
    EXPECT_NEAR(mixture.cdf(mixture.quantile(probability)), probability, 5e-4);
}

}  // namespace
}  // namespace lemmata::test
