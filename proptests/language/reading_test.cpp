#include <gtest/gtest.h>

#include "language/claims.hpp"
#include "lemmata/language/claims/claim_file.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::test {
namespace {

using language::Source;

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

TEST(Reading, ASlicedExponentIsRefused) {
  const std::vector<std::string> values{"P = [[0.5, 0.5], [0.1, 0.9]]", "n = 2"};
  EXPECT_THROW(audit_typed("sum(P^n[1, :]) == 1", {}, {}, values), BadInput);
  EXPECT_THROW(audit_typed("sum(P^-1[1, :]) == 1", {}, {}, values), BadInput);
  EXPECT_EQ(audit_typed("sum((P^n)[1, :]) == 1^P[1, 2]", {}, {}, values).verdict, Verdict::kProved);
}

TEST(Reading, AWitnessReplaysWithAnUndefinedEndOrAHugeExponent) {
  const auto replays = [](const std::string& statement, const std::vector<Source>& ranges) {
    language::UserClaim claim{.id = "claim"};
    claim.text.subject = {statement};
    claim.text.ranges = ranges;
    const ClaimResult found = language::entry_of(claim, "").run({}).at(0);
    return found.verdict == Verdict::kRefuted && language::replay(found, {}).ok;
  };
  EXPECT_TRUE(replays("h*L <= 1", {{"L in [0, 1]"}, {"h in (0, 1/L]"}}));
  EXPECT_TRUE(replays("n < 1e9 + 0.5^n", {{"n in 1..inf"}}));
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
