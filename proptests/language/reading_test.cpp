#include <gtest/gtest.h>

#include "language/claims.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::test {
namespace {

TEST(Reading, ARangeOfIntegersRefusesADecimalEnd) {
  for (const std::string range : {"n in 0...10", "n in 0.5..2", "n in -0.5..1"})
    EXPECT_THROW(audit_typed("n^2 >= n", {range}), BadInput) << range;
  EXPECT_EQ(audit_typed("n <= 2", {"n in -1e1..5/2"}).verdict, Verdict::kProved);
}

TEST(Reading, ATransposedExponentIsRefused) {
  const std::vector<std::string> matrix{"A = [[1, 2], [3, 4]]"};
  EXPECT_THROW(audit_typed("A^2' == A*A", {}, {}, matrix), BadInput);
  EXPECT_THROW(audit_typed("A^-1' == inv(A)", {}, {}, matrix), BadInput);
  EXPECT_EQ(audit_typed("(A^2)' == A'^2", {}, {}, matrix).verdict, Verdict::kProved);
}

TEST(Reading, OnlyTheBuiltInNormTakesInf) {
  EXPECT_THROW(audit_typed("norm(1, inf) == 0", {}, {}, {"norm(x, p) = p"}), BadInput);
}

TEST(Reading, AWitnessMeansTheSameBesideAVariableNamedPi) {
  const std::string statement = "sin(x) < 1 + 0*pi";
  const ClaimResult found = audit_typed(statement, {"pi in [0, 1]", "x in [0, 3]"});
  ASSERT_EQ(found.verdict, Verdict::kRefuted);
  std::vector<std::string> values;
  for (const WitnessValue& value : found.witness)
    values.push_back(value.name + " = " + witness_text(value));
  EXPECT_EQ(audit_typed(statement, {}, {}, values).verdict, Verdict::kRefuted);
}

}  // namespace
}  // namespace lemmata::test
