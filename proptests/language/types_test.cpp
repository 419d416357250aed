#include <fmt/format.h>
#include <gmock/gmock.h>

#include "language/claims.hpp"
#include "lemmata/language/claims/claim_file.hpp"

namespace lemmata::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Texts = std::vector<std::string>;

const Texts kRanges{"m, n in 1..3", "A in matrix(m, n)", "S in psd(n)", "x in simplex(n)"};

/// Reads the statement, and evaluates nothing.
void parse(const std::string& statement, const Texts& definitions = {},
           const Texts& assumptions = {}, const Texts& ranges = kRanges) {
  language::parse_problem(typed_text(statement, ranges, assumptions, definitions), true);
}

TEST(Types, AWrongShapeIsFoundBeforeAnyEvaluation) {
  EXPECT_THAT([] { parse("norm(A'*x) >= 0"); },
              ThrowsMessage<BadInput>(HasSubstr("'*': n × m and n × 1")));
  for (const char* statement :
       {"norm(x + 1) > 0", "x >= 0", "det(A) > 0", "S[1] > 0", "norm(S/x) > 0", "dot(x, S) > 0",
        "norm(S + I(n + 1)) > 0", "norm([x, 1]) > 0", "sum(k = 1..x, k) > 0", "norm(x .* S) > 0",
        "norm(sum(k = 1..0, A*A)) == 0", "if(1 < 2, 1, trace(x)) > 0", "norm(f(x) + f(S)) > 0"}) {
    EXPECT_THROW(parse(statement, {"f(u) = 2*u"}), BadInput) << statement;
  }
  EXPECT_THROW(parse("norm(s[2]) > 0", {"s[1] = x", "s[k+1] = s[k] + A*A"}), BadInput);
}

TEST(Types, SizesThatAConditionMayMakeEqualAreLeftToEvaluation) {
  EXPECT_NO_THROW(parse("det(A) >= 0", {}, {"m == n"}));
  EXPECT_NO_THROW(parse("rows(A) != cols(A) or det(A) >= 0"));
  EXPECT_NO_THROW(parse("if(n == 1, x + 1, 0) >= 0"));
  EXPECT_NO_THROW(parse("norm(S + I(d - 1) + diag(vector(k = 0..n-1, k))) > 0", {"d = 1 + n"}));
  EXPECT_NO_THROW(parse("x + 1 > 0", {}, {}, {"n in 1..1", "x in vector(n)"}));
  EXPECT_THROW(audit_typed("det(A)^2 >= 0", kRanges, {"m != n"}), BadInput);
}

TEST(Types, ASequenceMayChangeItsShape) {
  const Texts powers{"A = [[1, 1], [0, 1]]", "P[0] = 1", "P[k+1] = P[k]*A"};
  EXPECT_EQ(audit_typed("P[3] == A^3", {}, {}, powers).verdict, Verdict::kProved);
  EXPECT_THROW(audit_typed("norm(sqrt(P[3])) > 0", {}, {}, powers), BadInput);
}

TEST(Types, ABareIdentityTakesTheSizeThatIsImplied) {
  const Texts values{"A = [[1, 2], [3, 4]]", "v = [1, 2, 3]", "V[0] = 2I", "V[k+1] = V[k] + v*v'",
                     "shifted(M) = M + I"};
  for (const char* statement :
       {"A + I == [[2, 2], [3, 5]]", "I*v == v and A*inv(A) == I", "trace(V[2]) == 34",
        "trace(shifted(A)) == 7 and trace(shifted(v*v')) == 17",
        "sum(k = 1..3, trace(sum(j = 1..2, I) + I(k))) == 18"}) {
    EXPECT_EQ(audit_typed(statement, {}, {}, values).verdict, Verdict::kProved) << statement;
  }
  for (const char* statement : {"trace(I) > 0", "I + 1 > 0", "I*m > 0"})
    EXPECT_THROW(parse(statement), BadInput) << statement;
  // Its size changes from one point to the next, though nothing else in the definition does.
  EXPECT_EQ(audit_typed("trace(J + 0*I(n)) == n", {"n in 1..4"}, {}, {"J = I"}).verdict,
            Verdict::kProved);
}

TEST(Types, AnEmptySumTakesItsShapeFromItsType) {
  const Texts values{"v = [1, 2]", "E(n) = I(n)", "total(u) = sum(k = 1..0, u[k]*u)"};
  for (const char* statement :
       {"sum(k = 1..0, v[k+5]*v*v') == 0*I(2)", "prod(k = 3..2, E(3)) == I(3)",
        "total(v) == [0, 0] and total([1, 2, 3]) == [0, 0, 0]"}) {
    EXPECT_EQ(audit_typed(statement, {}, {}, values).verdict, Verdict::kProved) << statement;
  }
}

TEST(Types, ARootExponentialOrLogarithmOfASquareMatrixIsRefusedWithBothSpellings) {
  for (const std::string f : {"sqrt", "exp", "log"}) {
    for (const char* size : {"n in 1..3", "n in 1..1"}) {
      EXPECT_THAT(
          [&] {
            parse("norm(" + f + "(S)) > 0", {}, {}, {size, "S in pd(n)"});
          },
          ThrowsMessage<BadInput>(AllOf(HasSubstr(f + ".(S)"), HasSubstr(f + "m(S)"))));
    }
    EXPECT_THROW(parse("norm(g(A'*A)) > 0", {"g(u) = " + f + "(u)"}), BadInput);
    EXPECT_NO_THROW(parse(fmt::format(
        "norm({0}.(S)) + norm({0}(x)) + norm({0}(A)) > {0}(x'*S*x) + norm(abs(S))", f)));
  }
}

TEST(Types, ADotAppliesAnOperationToEachEntry) {
  const Texts values{"A = [[1, 4], [9, 16]]", "f(t) = if(t > 5, t, 0)"};
  for (const char* statement :
       {"sqrt.(A) == [[1, 2], [3, 4]]", "A .* A == A .^ 2 and A .* A != A*A",
        "A ./ A == [[1, 1], [1, 1]] and (144 ./ A)[2, 1] == 16", "f.(A) == [[0, 0], [9, 16]]",
        "log.(exp.(A)) == A and binomial.([4, 5], 2) == [6, 10]"}) {
    EXPECT_EQ(audit_typed(statement, {}, {}, values).verdict, Verdict::kProved) << statement;
  }
}

TEST(Types, AWitnessReplaysWhateverItsSizes) {
  const std::vector<std::string> ranges{"m, n in 1..3", "A in matrix(m, n, [0, 4])",
                                        "v in vector(n, [0, 4])", "w in vector(m, [0, 4])"};
  const std::vector<std::array<std::string, 2>> cases{
      {"max(sqrt(A)) < 1", "m == n and n > 1"},
      {"sum(sqrt(v*w')) < 1", "m == n and n > 1"},
      {"if(m == n, trace(A), sum(A)) < 1", "m > n and n > 1"},
      {"if(n == 2, dot(v, [1, 1]), sum(v)) < 1", "n == 3"}};
  for (const auto& [statement, hypothesis] : cases) {
    language::UserClaim claim{.id = "claim", .text = typed_text(statement, ranges, {hypothesis})};
    const ClaimResult found = language::entry_of(claim, "").run({}).at(0);
    ASSERT_EQ(found.verdict, Verdict::kRefuted) << statement;
    EXPECT_TRUE(language::replay(found, {}).ok) << statement;
  }
}

}  // namespace
}  // namespace lemmata::test
