#include "lemmata/language/claims/range.hpp"

#include <cmath>
#include <numbers>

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

Extremes range_of(const std::string& expression, const std::string& range) {
  return find_range({.ranges = {{range, "--for"}}, .subject = {expression, "-e"}},
                    {.effort = Effort::kQuick});
}

void expect_ten_digits(const Extreme& extreme, double value) {
  EXPECT_TRUE(extreme.settled);
  EXPECT_NEAR(extreme.low, value, 2e-10 * std::abs(value));
  EXPECT_NEAR(extreme.high, value, 2e-10 * std::abs(value));
}

TEST(Range, GivesTenDigitsOfATinyFunction) {
  const Extremes extremes = range_of("1e-20*sin(x)", "x in [-2, 2]");
  expect_ten_digits(extremes.least, -1e-20);
  expect_ten_digits(extremes.greatest, 1e-20);
}

TEST(Range, GivesTenDigitsInFiveVariables) {
  const ProblemText text{.ranges = {{"a, b, c, d, f in [0.7, 1.5]", "--for"}},
                         .subject = {"a*b*c*d*f*exp(5 - a - b - c - d - f)", "-e"}};
  const Extremes extremes = find_range(text, {.effort = Effort::kQuick});
  expect_ten_digits(extremes.least, std::pow(1.5 * std::exp(-0.5), 5));
  expect_ten_digits(extremes.greatest, 1);
}

TEST(Range, IsNotHeldUpByZeroOverZeroAtAnOpenEnd) {
  const Extremes extremes = range_of("(exp(x) - 1)/x", "x in (0, 1]");
  expect_ten_digits(extremes.least, 1);
  expect_ten_digits(extremes.greatest, std::numbers::e - 1);
}

}  // namespace
}  // namespace lemmata::language
