// What people type: short domains, products without a sign, bars and roots.

#include <gmock/gmock.h>

#include "language/claims.hpp"

namespace lemmata::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

const std::vector<std::string> kValues{"x = 3", "y = -5", "n = 4", "v = [3, -4]",
                                       "A = [[1, 2], [3, 4]]"};

Verdict verdict_of(const std::string& statement, const std::vector<std::string>& ranges = {}) {
  return audit_typed(statement, ranges, {}, ranges.empty() ? kValues : std::vector<std::string>())
      .verdict;
}

TEST(Notation, WhatHasOneReadingIsTaken) {
  for (const char* statement : {"2x == 6",
                                "2(x + 1) == 8",
                                "2x^2 == 18",
                                "-2x y == 30",
                                "x(1 - x) == -6",
                                "(x + 1)(x - 1) == 8",
                                "2x/3 == 2",
                                "(1/2)x == 1.5",
                                "x^2 y == -45",
                                "x²y == -45",
                                "2pi == pi + pi",
                                "2e == e + e",
                                "2e-3 == 0.002",
                                "|y| == 5",
                                "2|y| - |x| == 7",
                                "|x||y| == 15",
                                "|x + (|y|)| == 8",
                                "‖v‖ == 5",
                                "‖v‖^2 == 25",
                                "‖v‖_1 == 7 and ‖v‖₂ == 5 and ‖v‖_∞ == 4 and ‖A‖_F^2 == 30",
                                "|‖v‖ - 7| == 2",
                                "√n == 2 and 3√n + 1 == 7 and √(n + 5)x == 9",
                                "e^{-x} == exp(-3) and x^{n - 2}y == -45",
                                "v^T v == 25 and vᵀv == 25 and v^{T}A v == v'*A*v",
                                "n! == 24 and 2n! == 48 and (n - 1)! == 6 and n!==24",
                                "n!=1",
                                "[2x, (2 x)] == [6, 6]",
                                "0x10 == 16 and 0x1.8p-1 == 3/4 and 0x1p+4x == 48",
                                "1./v == [1/3, -1/4] and 2.^v == [8, 1/16] and 2.*x == 6"}) {
    EXPECT_EQ(verdict_of(statement), Verdict::kProved) << statement;
  }
}

TEST(Notation, WhatHasTwoReadingsIsRefusedWithBoth) {
  const std::vector<std::array<const char*, 3>> cases{
      {"1/2x > 0", "(1/2)*x", "1/(2*x)"},
      {"1/2 x > 0", "(1/2)*x", "1/(2*x)"},
      {"x/n(n + 1) > 0", "(x/n)*(n + 1)", "x/(n*"},
      {"e^2x > 0", "(e^2)*x", "e^(2*x)"},
      {"√2x > 0", "(√2)*x", "√(2*x)"},
      {"√x^2 > 0", "sqrt(x^p)", "sqrt(x)^p"},
      {"v(n - 3) > 0", "v[...]", "v*(...)"},
      {"x(n) > 0", "x*(n)", "square brackets"},
      {"|x|y|n| > 0", "abs(a)*b", "abs(a*abs(b)"},
      {"||v|| > 0", "norm(v)", "abs(abs(v))"},
      {"A*2.*A == A", "each entry", "matrix product"},
      {"norm([x y]) > 0", "(x)*y", "x, y"},
      {"norm([1 -1]) == 0", "1 - 1", "1, -1"},
      {"norm([x, 2 +x*y]) > 0", "2 + x*y", "2, +x*y"},
      {"A[n n] > 0", "(n)*n", "n, n"},
      {"(n + 1)!=(n + 1)*n!", "a! == b", "a != b"},
      {"x^T > 0", "transpose a number", "exponent"},
      {"|A| > 0", "norm(", "det("}};
  for (const auto& parts : cases) {
    EXPECT_THAT([&] { verdict_of(parts[0]); },
                ThrowsMessage<BadInput>(AllOf(HasSubstr(parts[1]), HasSubstr(parts[2]))))
        << parts[0];
  }
  for (const char* statement : {"x 2 > 0", "n!! > 0", "A^2^T == A", "x ~= 0x3", "trace.(A) > 0"})
    EXPECT_THROW(verdict_of(statement), BadInput) << statement;
}

TEST(Notation, AUsersOwnNameHidesABuiltInOne) {
  EXPECT_EQ(verdict_of("2^T == 8", {"T in 3..3"}), Verdict::kProved);
  EXPECT_EQ(verdict_of("gamma(1 - gamma) <= 1/4", {"0 < gamma < 1"}), Verdict::kProved);
  EXPECT_EQ(verdict_of("I + R >= e", {"I > 1", "R > 0", "e < 1"}), Verdict::kProved);
  EXPECT_EQ(audit_typed("det == -2", {}, {}, {"det = det([[1, 2], [3, 4]])"}).verdict,
            Verdict::kProved);
}

TEST(Notation, AShortDomainIsTheRangeThatItSays) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"x > 0"}, "x > 0"},
      {{"1 >= x"}, "x <= 1"},
      {{"0 < x <= 1"}, "0 < x <= 1"},
      {{"pi > x >= -1"}, "-1 <= x < pi"},
      {{"0 <= x < inf"}, "x >= 0"},
      {{"y in [1, 2]", "y < x"}, "x > 1"},
      {{"y, x > 2"}, "x > 2 and y > 2"},
      {{"0 < y, x < 1"}, "0 < x < 1 and 0 < y < 1"},
      {{"y, x in [0, 1]"}, "0 <= x <= 1 and 0 <= y <= 1"}};
  for (const auto& [ranges, statement] : cases)
    EXPECT_EQ(verdict_of(statement, ranges), Verdict::kProved) << ranges.back();
  EXPECT_EQ(verdict_of("x < 1", {"0 < x <= 1"}), Verdict::kRefuted);
  EXPECT_EQ(verdict_of("x == y", {"x, y in [0, 1]"}), Verdict::kRefuted);
  EXPECT_EQ(verdict_of("x^2 >= x", {"x in R"}), Verdict::kRefuted);
  EXPECT_EQ(verdict_of("x > -1e9", {"x in ℝ"}), Verdict::kRefuted);
  EXPECT_EQ(verdict_of("dot(x, y) >= 0", {"n in 1..3", "x, y in vector(n)"}), Verdict::kRefuted);
  for (const char* range : {"x < y", "0 < x > 1", "0 < 1", "x", "x != 0", "x < 1 < 2", "x, x > 0"})
    EXPECT_THROW(verdict_of("1 > 0", {range}), BadInput) << range;
}

}  // namespace
}  // namespace lemmata::test
