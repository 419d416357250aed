#include <gmock/gmock.h>

#include "language/case_files.hpp"
#include "language/claims.hpp"
#include "lemmata/certify/matrix_functions.hpp"
#include "lemmata/language/claims/search/descent/smooth_problem.hpp"
#include "lemmata/language/core/terms/fold.hpp"
#include "lemmata/numeric/budget.hpp"
#include "lemmata/reports/text.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

TEST(Counterexamples, FalseMatrixClaimsAreRefuted) { expect_verdicts("false-matrices.toml", 66); }

TEST(Counterexamples, OtherMatrixClaimsGetTheirVerdicts) {
  expect_verdicts("more-matrices.toml", 62);
}

TEST(Counterexamples, AWitnessIsFoundHoweverTheClaimIsWritten) {
  expect_verdicts("hidden-witnesses.toml", 28);
}

TEST(Counterexamples, ANarrowPlaceIsFound) { expect_verdicts("narrow-places.toml", 12); }

TEST(Counterexamples, AnEqualityInsideAllGivesNoSupport) {
  EXPECT_NE(
      audit_typed("all(k = 1..1, det(A - 0.3712*I) != 0)", {"A in matrix(3, 3, [-3, 3])"}).verdict,
      Verdict::kSupported);
}

TEST(Counterexamples, ASequenceWithAnUndefinedStartIsNotProved) {
  EXPECT_NE(audit_typed("m >= 0", {"m in 0..1", "a in sequence(1/m, [0, 1])"}).verdict,
            Verdict::kProved);
}

TEST(Counterexamples, ALongStepDoesNotStartIfItCannotEndInTime) {
  const Budget budget({.deadline = Deadline::clock::now() + std::chrono::minutes(10)});
  EXPECT_NO_THROW(spend(kBillion));
  EXPECT_THROW(spend(1000 * kBillion), OutOfTime);
}

TEST(Counterexamples, ClusteredEigenvaluesTakeBoundedWork) {
  Matrix<Rational> a = Matrix<Rational>::Identity(5, 5);
  for (int i = 0; i < 4; ++i) a(i, i + 1) = 1;
  a(4, 0) = language::whole_power(10, -5000);
  EXPECT_FALSE(fits_budget(kBillion / 1000, [&] { spectral_radius(a); }));
  EXPECT_TRUE(fits_budget(kBillion, [&] { spectral_radius(a); }));
}

TEST(Counterexamples, GradientsMatchDifferenceQuotients) {
  using language::Coordinates;
  for (const char* statement : {
           "det(A + S) + trace(inv(S + I(3))*A^3) <= trace(expm(A)) + 9",
           "norm(A) + nuclear(A) + sigma_min(A) <= lambda_max(S) + eig(S, 2) + fro(tril(A))",
           "trace(A*sqrtm(S + I(3))) + trace(A*logm(S + I(3))) <= trace(A*powm(S + I(3), v[1]))",
           "kl(p, softmax(v)) + entropy(p) <= logsumexp(v) + norm(A*v, 1) + norm(A, inf)",
           "sum(i = 1..3, if(v[i] > 0, erf(v[i]), atan(p[i]))*A[i, 1]) <= sum(kron(A, v))",
           "is_psd(S - A*A')",
       }) {
    const auto problem =
        language::parse_problem(typed_text(statement, {"A in matrix(3, 3, [-1, 1])", "S in pd(3)",
                                                       "v in vector(3)", "p in simplex(3)"}),
                                true);
    language::Value<double> identity(3, 3, 0);
    for (int i = 0; i < 3; ++i) identity(i, i) = 1;
    const language::Assignment<double> start{{3, 3, 0.0},
                                             identity,
                                             {3, 1, 0.5, language::kVectorAxes},
                                             {3, 1, 1.0 / 3, language::kVectorAxes}};
    for (const Coordinates chart :
         {Coordinates::kSquares, Coordinates::kFixedNorms, Coordinates::kLogarithms}) {
      language::SmoothProblem smooth(*problem, start, chart);
      language::Program& program = smooth.program;
      Stream stream(1);
      Vector<double> z = program.inputs();
      for (double& x : z) x += 0.3 * stream.normal();
      program.run(z);
      program.calibrate();
      const Vector<double> slope = program.gradient({{smooth.margin, 1}}).slope;
      EXPECT_GT(slope.norm(), 0) << statement;
      for (Index i = 0; i < z.size(); ++i) {
        const auto at = [&](double step) {
          program.run(z + step * Vector<double>::Unit(z.size(), i));
          return program[smooth.margin];
        };
        EXPECT_NEAR(slope(i), (at(1e-6) - at(-1e-6)) / 2e-6, 1e-5 * (1 + slope.norm()))
            << statement;
      }
    }
  }
}

TEST(Counterexamples, ARefutationPrintsBothSides) {
  EXPECT_THAT(audit_typed("abs(det(A)) <= 15", {"A in matrix(4, 4, [-1, 1])"}).reason,
              HasSubstr("abs(det(A)) is 16, and the other side is 15"));
  EXPECT_THAT(audit_typed("[[1, 2], [3, 4]]' == [[1, 3], [5, 4]]", {}).reason,
              HasSubstr("at entry [2, 1], [[1, 2], [3, 4]]' is 2, and "));
}

TEST(Counterexamples, AWitnessHasTheLeastSizeOfItsPattern) {
  const ClaimResult result =
      audit_typed("norm(v, 1) <= 20*norm(v)", {"n in 1..inf", "v in vector(n)"});
  EXPECT_EQ(witness_text(result.witness.at(0)), "401");
}

TEST(Counterexamples, AWitnessMayLieBeyondTheDoubles) {
  EXPECT_EQ(audit_typed("kl(p, q) <= 1000", {"p, q in simplex(2)"}, {"min(q) > 0"}).verdict,
            Verdict::kRefuted);
}

TEST(Counterexamples, ALargeOrthogonalMatrixNeedNotBeAPermutation) {
  EXPECT_EQ(audit_typed("sum(abs(Q)) <= 70", {"Q in orthogonal(20)"}).verdict, Verdict::kRefuted);
}

TEST(Coverage, ASizeWithNoEndMayPassTheLimitOnEntries) {
  const ClaimResult result =
      audit_typed("trace(I(n^2)) >= max(v)", {"n in 1..inf", "v in vector(n, [0, 1])"});
  EXPECT_EQ(result.verdict, Verdict::kSupported);
}

TEST(Coverage, SaysHowFarASearchWent) {
  const ClaimResult result =
      audit_typed("norm(v) <= sqrt(n)*norm(v, inf)", {"n in 1..inf", "v in vector(n)"});
  EXPECT_EQ(result.verdict, Verdict::kSupported);
  const Coverage& coverage = result.coverage.value();
  EXPECT_GE(coverage.tried, coverage.met);
  EXPECT_EQ(coverage.sizes.at(0).greatest, 65536);
  EXPECT_LT(coverage.scales.at(0).least, 1e-90);
  EXPECT_THAT(coverage.untested, Contains("n > 65536"));
  EXPECT_THAT(claim_summary(result), HasSubstr("n in 1..65536"));
}

TEST(Coverage, AMarginThatWouldChangeSignEarnsNoSupport) {
  for (const ClaimResult& result : {
           audit_typed("norm(v, 1) <= 1000*norm(v)", {"n in 1..inf", "v in vector(n)"}),
           audit_typed("entropy(p) <= 50", {"n in 1..inf", "p in simplex(n)"}),
           audit_typed("norm(P, inf) <= 3", {"n in 1..60", "P in symmetric(n)"}, {"P*P == P"}),
           audit_typed("log(1 + norm(v)) <= 1e6", {"v in vector(2)"}),
       }) {
    EXPECT_EQ(result.verdict, Verdict::kInconclusive) << result.statement;
    EXPECT_THAT(result.reason, HasSubstr("would change sign"));
  }
}

TEST(Coverage, CountsOnlyTheCasesThatMeetAPremise) {
  const Coverage coverage =
      audit_typed("norm(v) == 3.7 => sum(v) <= 6.5", {"v in R^3"}).coverage.value();
  EXPECT_LT(2 * coverage.met, coverage.tried);
  EXPECT_LT(coverage.scales.at(0).greatest, 3.71);
}

TEST(Coverage, NamesTheSizesThatOnlySpecialCasesReached) {
  const ClaimResult result = audit_typed("sum(v) <= sqrt(n)", {"n in 1..inf", "v in vector(n)"},
                                         {"norm(v) == 1"}, {}, {.effort = Effort::kQuick});
  EXPECT_THAT(result.coverage.value().untested, Contains(HasSubstr("but for special cases")));
}

TEST(Coverage, AStatementThatIsTooCostlyToCertifyStillHasCases) {
  const ClaimResult result = audit_typed("trace(P^3*P^4*P^5) <= 97", {"P in stochastic(96)"}, {},
                                         {}, {.effort = Effort::kQuick});
  EXPECT_EQ(result.verdict, Verdict::kSupported) << result.reason;
}

TEST(Coverage, DegenerateCasesEarnNoSupport) {
  const ClaimResult result = audit_typed("trace(A) == 0", {"A in symmetric(3)"}, {"A*A == 0*A"});
  EXPECT_EQ(result.verdict, Verdict::kInconclusive);
  EXPECT_THAT(result.reason, HasSubstr("degenerate"));
}

}  // namespace
}  // namespace lemmata::test
