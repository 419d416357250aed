// The routes of tactics/polynomial. Each claim is sharp, and has a false twin.

#include <gtest/gtest.h>

#include "language/claims.hpp"

namespace lemmata::test {
namespace {

struct SharpClaim {
  std::string name;
  std::string larger;
  std::string smaller;
  std::vector<std::string> ranges;
  std::vector<std::string> assumptions;
};

std::vector<SharpClaim> sharp_claims() {
  const std::string reals = "a, b, c in R";
  const std::string positive = "a, b, c in (0, inf)";
  const std::string non_negative = "a, b, c in [0, inf)";
  return {
      {"Squares", "a^4 + b^4 + c^4", "a*b*c*(a + b + c)", {reals}},
      {"SquaresOnASphere", "1/2", "-(a*b + b*c + c*a)", {reals}, {"a^2 + b^2 + c^2 == 1"}},
      {"SquaresOnTwoEquations",
       "1",
       "a*d - b*c",
       {"a, b, c, d in R"},
       {"a^2 + b^2 == 1", "c^2 + d^2 == 1"}},
      {"SquaresInADisc", "1/4", "a^2*b^2", {"a, b in R"}, {"a^2 + b^2 <= 1"}},
      {"NoSumOfSquares", "a^4*b^2 + a^2*b^4 + 1", "3*a^2*b^2", {"a, b in R"}},
      {"TouchingOnTheBoundary",
       "a^3 + b^3 + c^3 + 3*a*b*c",
       "a*b*(a + b) + b*c*(b + c) + c*a*(c + a)",
       {non_negative}},
      {"TouchingOffTheDiagonal",
       "4*(a + b + c)^3",
       "27*(a^2*b + b^2*c + c^2*a + a*b*c)",
       {non_negative}},
      {"SixVariables",
       "(a + b + c + d + u + v)*(1/a + 1/b + 1/c + 1/d + 1/u + 1/v)",
       "36",
       {"a, b, c, d, u, v in (0, inf)"}},
      {"Denominators", "a/(b + 2c) + b/(c + 2a) + c/(a + 2b)", "1", {positive}},
      {"OnTheSimplex", "(1/a - 1)*(1/b - 1)*(1/c - 1)", "8", {positive}, {"a + b + c == 1"}},
      {"ProductOfOne", "(2 + a)*(2 + b)*(2 + c)", "27", {positive}, {"a*b*c == 1"}},
      {"IrrationalTouch", "a + b + c", "sqrt(3)", {positive}, {"a*b + b*c + c*a == 1"}},
      {"AnInequalityForTheScale", "1/a + 1/b + 1/c", "3", {positive}, {"a^2 + b^2 + c^2 <= 3"}},
      {"SidesOfATriangle",
       "a^3*b + b^3*c + c^3*a",
       "a^2*b^2 + b^2*c^2 + c^2*a^2",
       {positive},
       {"a + b > c", "b + c > a", "c + a > b"}},
      {"RootsOfVariables", "a + b + c", "3*(a*b*c)^(1/3)", {non_negative}},
      {"Holder", "a/sqrt(b + 2c) + b/sqrt(c + 2a) + c/sqrt(a + 2b)", "sqrt(a + b + c)", {positive}},
      {"CauchySchwarz",
       "3*sqrt(a + b + c)",
       "sqrt(a + 2b) + sqrt(b + 2c) + sqrt(c + 2a)",
       {positive}},
  };
}

class Algebra : public testing::TestWithParam<SharpClaim> {
 protected:
  static Verdict verdict_of(const std::string& factor) {
    const SharpClaim& claim = GetParam();
    const std::string statement = claim.larger + " >= " + factor + "*(" + claim.smaller + ")";
    return audit_typed(statement, claim.ranges, claim.assumptions).verdict;
  }
};

TEST_P(Algebra, ProvesTheSharpBound) { EXPECT_EQ(verdict_of("1"), Verdict::kProved); }

TEST_P(Algebra, RefutesAStrongerOne) { EXPECT_EQ(verdict_of("1.0001"), Verdict::kRefuted); }

INSTANTIATE_TEST_SUITE_P(Routes, Algebra, testing::ValuesIn(sharp_claims()),
                         [](const auto& test) { return test.param.name; });

TEST(Confining, BoundsTheBoxByWhatTheFactsImply) {
  const auto verdict_for = [](const std::string& bound) {
    return audit_typed("exp(x*y) + sin(3x) <= " + bound, {"x, y in R"},
                       {"x^6 + y^6 - 2*x^3*y^2 + x*y^4 <= 1"})
        .verdict;
  };
  EXPECT_EQ(verdict_for("3"), Verdict::kProved);
  EXPECT_EQ(verdict_for("2.8"), Verdict::kRefuted);
}

TEST(ExtremeAlgebra, NumbersBeyondTheDoublesDoNotStopIt) {
  EXPECT_NE(audit_typed("a*b*c <= 1e1200/27", {"a, b, c in (0, inf)"}, {"a + b + c == 1e400"}, {},
                        {.effort = Effort::kQuick})
                .verdict,
            Verdict::kRefuted);
}

TEST(Denominators, AreClearedWhereDoublesCannotTellTheSignOfTheRest) {
  EXPECT_EQ(audit_typed("abs((x + x^2/2 + x^3/6 + x^4/24 - exp(x) + 1)/(exp(x) - 1)) <= 1e-18",
                        {"x in [1e-6, 1e-4]"})
                .verdict,
            Verdict::kProved);
}

TEST(StrictAlgebra, NeedsRoom) {
  const std::vector<std::string> reals{"a, b, c in R"};
  EXPECT_EQ(audit_typed("a^4 + b^4 + c^4 + 2 > 4*a*b*c", reals).verdict, Verdict::kProved);
  EXPECT_EQ(audit_typed("a^4 + b^4 + c^4 + 1 > 4*a*b*c", reals).verdict, Verdict::kRefuted);
}

}  // namespace
}  // namespace lemmata::test
