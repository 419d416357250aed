#include <gmock/gmock.h>

#include "language/claims.hpp"
#include "lemmata/language/claims/claim_file.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;

constexpr RunSettings kQuick{.effort = Effort::kQuick};

ClaimResult sampled(const std::string& statement, const std::vector<std::string>& ranges,
                    const std::vector<std::string>& draws, Expect expect = Expect::kHolds,
                    const RunSettings& settings = kQuick) {
  language::UserClaim claim{
      .id = "claim", .expect = expect, .text = typed_text(statement, ranges, {}, {}, draws)};
  claim.problem = language::parse_problem(claim.text, true);
  return language::audit(claim, settings);
}

/// Those whose id starts with t- are true, and the others false.
TEST(Sampled, NoHardCaseGetsAWrongVerdict) {
  int refuted = 0;
  for (const language::Entry& entry :
       language::read_claim_file(source_path("proptests/language/cases/sampled.toml"))) {
    const ClaimResult result = entry.run(kQuick).at(0);
    EXPECT_NE(result.verdict, entry.id.starts_with("t-") ? Verdict::kRefuted : Verdict::kSupported)
        << entry.id << ": " << result.reason;
    refuted += result.verdict == Verdict::kRefuted ? 1 : 0;
  }
  EXPECT_GE(refuted, 12);
}

TEST(Sampled, APremiseThatNoPointMeetsGivesNoSupport) {
  EXPECT_NE(sampled("abs(t - 0.3712) < 1e-7 => prob(X > t) > 0.9", {"t in [0, 1]"},
                    {"X ~ normal(0, 1)"}, Expect::kHolds)
                .verdict,
            Verdict::kSupported);
}

TEST(Sampled, AnUntestedTailIsNamedAndNeedsAPartialSearch) {
  for (const Expect expect : {Expect::kHolds, Expect::kSupported}) {
    const ClaimResult result =
        sampled("prob(X > t) <= exp(-t^2/2)", {"t in [0, 20]"}, {"X ~ normal(0, 1)"}, expect);
    EXPECT_EQ(result.ok, expect == Expect::kSupported);
    EXPECT_THAT(result.reason, HasSubstr("too rare"));
    EXPECT_THAT(result.reason, HasSubstr(", 20]"));
  }
}

TEST(Sampled, APartialSearchNeedsAPointForItAndNoneAgainst) {
  const auto verdict = [](const std::string& statement, const std::vector<std::string>& ranges) {
    return sampled(statement, ranges, {"U ~ uniform(0, 1)"}, Expect::kSupported).verdict;
  };
  EXPECT_EQ(verdict("mean(U) == 1/2", {}), Verdict::kInconclusive);
  EXPECT_EQ(verdict("mean(-log(U)) <= 2", {}), Verdict::kSupported);
  EXPECT_EQ(verdict("mean(1/U) <= 1000", {}), Verdict::kInconclusive);
  EXPECT_EQ(verdict("mean(U + if(U < 1e-12, 1e15, 0)) <= 2", {}), Verdict::kInconclusive);
  EXPECT_EQ(verdict("mean(-log(U)) <= c", {"c in [2, 3]"}), Verdict::kSupported);
  EXPECT_EQ(verdict("mean(log(U)) <= -c", {"c in [0, 1/2]"}), Verdict::kSupported);
  EXPECT_EQ(verdict("mean(-log(U)) >= c", {"c in [0, 2]"}), Verdict::kInconclusive);
}

TEST(Sampled, AnIntegrandThatIsRarelyUndefinedIsNotSupported) {
  const auto verdict = [](const std::string& statement, const std::string& law) {
    return sampled(statement, {}, {"X ~ " + law}, Expect::kSupported).verdict;
  };
  EXPECT_EQ(verdict("mean(sqrt(X)) <= 9", "normal(6, 1)"), Verdict::kInconclusive);
  EXPECT_EQ(verdict("mean(0/X) <= 9", "bernoulli(1 - 1e-7)"), Verdict::kInconclusive);
  EXPECT_EQ(verdict("prob(log(X - 1e-9) < 1) > 1/2", "uniform(0, 1)"), Verdict::kInconclusive);
  EXPECT_EQ(verdict("mean(if(X > 0, sqrt(X), 0)) <= 9", "normal(6, 1)"), Verdict::kSupported);
}

TEST(Sampled, ANarrowDipNearAnEndIsNotSupported) {
  const ClaimResult result = sampled("prob(abs(sum(X)/30 - p) <= 1.96*sqrt(p*(1 - p)/30)) >= 0.85",
                                     {"p in [0.001, 0.5]"}, {"X ~ bernoulli(p, 30)"});
  EXPECT_NE(result.verdict, Verdict::kSupported);
}

TEST(Sampled, ARangeIsFollowedTowardInfinityAndZero) {
  const auto with_scale = [](const std::string& scale) {
    return sampled("mean(abs(X)) <= 10", {"s in (0, inf)"}, {"X ~ normal(0, " + scale + ")"});
  };
  EXPECT_EQ(with_scale("log(1 + s)/2").verdict, Verdict::kRefuted);
  EXPECT_EQ(with_scale("log(2 + 1/s)/9").verdict, Verdict::kRefuted);
  EXPECT_THAT(with_scale("log(2 + s)/100").reason, HasSubstr("would change sign at s beyond"));
  const ClaimResult bounded = with_scale("1 + s/(1 + s)");
  EXPECT_EQ(bounded.verdict, Verdict::kSupported);
  EXPECT_THAT(bounded.coverage.value().untested, testing::Contains("s > 1e+144"));
}

TEST(Sampled, TheCentreOfALawIsTriedWhereItIsNarrowest) {
  for (const std::string centre : {"3.7123", "0.4711", "pi"}) {
    const ClaimResult result =
        sampled("prob(abs(X - m) <= 0.001) <= 0.5", {"m in [0, 10]", "s in [0.0001, 5]"},
                {"X ~ normal(" + centre + ", s)"});
    EXPECT_EQ(result.verdict, Verdict::kRefuted) << centre;
  }
}

TEST(Sampled, TheNumbersInALawAreTried) {
  const std::vector<std::array<std::string, 3>> cases{
      {"prob(abs(X - t) < 1) < 0.5", "t in R", "X ~ normal(37, 1)"},
      {"prob(X == k) < 0.4", "k in 1..1000", "X ~ discrete([137, 613], [0.5, 0.5])"},
      {"prob(X < t) < 0.9", "t > 0", "X ~ normal(0, 1e9)"}};
  for (const auto& [statement, range, draw] : cases)
    EXPECT_EQ(sampled(statement, {range}, {draw}).verdict, Verdict::kRefuted) << statement;
}

TEST(Sampled, ATimeoutEndsInconclusiveAndSaysSo) {
  const ClaimResult result = sampled("prob(X > t) <= 1", {"t in [0, 1]"}, {"X ~ normal(0, 1)"},
                                     Expect::kSupported, {.timeout = std::chrono::seconds(0)});
  EXPECT_EQ(result.verdict, Verdict::kInconclusive);
  EXPECT_THAT(result.reason, HasSubstr("out of time"));
}

TEST(Sampled, ALawWithWrongParametersIsRefused) {
  for (const std::string law : {"normal(0, -1)", "uniform(1, 0)", "bernoulli(2)", "exponential(0)",
                                "discrete([1, 2], [0.5, 0.6])", "normal(0, Z)"}) {
    EXPECT_THROW(sampled("mean(X) < 9", {}, {"Z ~ normal(0, 1)", "X ~ " + law}), BadInput) << law;
  }
}

}  // namespace
}  // namespace lemmata::test
