#include "lemmata/reports/comparison.hpp"

#include <gmock/gmock.h>

#include "lemmata/reports/json.hpp"
#include "lemmata/reports/text.hpp"
#include "reports/samples.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;

ClaimResult judged(Verdict verdict, Expect expect = Expect::kHolds) {
  return {.id = "a", .verdict = verdict, .expect = expect, .ok = meets(verdict, expect)};
}

ClaimResult measuring(decltype(Figure::value) value) {
  ClaimResult claim = judged(Verdict::kSupported);
  claim.figures = {{"f", std::move(value)}};
  claim.gates = {{"f", 0.25, 0.125}};
  return claim;
}

std::string regressions(const Results& old, const Results& now, const Selector& selects = {}) {
  return change_lines("", compare(old, now, selects).regressions);
}

std::string between(const ClaimResult& old, const ClaimResult& now, std::uint64_t new_seed = 0) {
  return regressions({.claims = {old}}, {.seed = new_seed, .claims = {now}});
}

TEST(Comparison, AVerdictMayOnlyGetStronger) {
  // Rows are the old verdict and columns the new, both in the order of Verdict.
  const std::array<std::string, 5> weaker{".xxxx", "..xxx", "...xx", "..x.x", "..xx."};
  for (std::size_t old = 0; old < weaker.size(); ++old) {
    for (std::size_t now = 0; now < weaker.size(); ++now) {
      const std::string found = between(judged(Verdict(old)), judged(Verdict(now)));
      EXPECT_EQ(!found.empty(), weaker.at(old)[now] == 'x') << old << " to " << now;
    }
  }
}

TEST(Comparison, ChangingTheExpectationHidesNothing) {
  EXPECT_THAT(between(judged(Verdict::kSupported), judged(Verdict::kRefuted, Expect::kRefuted)),
              HasSubstr("It was supported, and is now refuted."));
  EXPECT_NE(between(judged(Verdict::kRefuted, Expect::kRefuted), judged(Verdict::kSupported)), "");
  EXPECT_NE(between(judged(Verdict::kSupported), judged(Verdict::kInconclusive, Expect::kOpen), 2),
            "");
}

TEST(Comparison, AnOpenClaimMayGoEitherWayOnAnotherSeed) {
  const ClaimResult unsettled = judged(Verdict::kInconclusive, Expect::kOpen);
  EXPECT_EQ(between(judged(Verdict::kSupported, Expect::kOpen), unsettled, 2), "");
  EXPECT_NE(between(judged(Verdict::kSupported, Expect::kOpen), unsettled), "");
  EXPECT_NE(between(judged(Verdict::kProved, Expect::kOpen), unsettled, 2), "");
}

TEST(Comparison, OnlySpacingMayChangeInAStatement) {
  const auto stating = [](const char* statement) {
    ClaimResult claim = judged(Verdict::kProved);
    claim.statement = statement;
    return claim;
  };
  EXPECT_EQ(between(stating("x ≤ 1 or not y"), stating(" x≤\u00A01\n  or\tnot y ")), "");
  EXPECT_NE(between(stating("not y"), stating("noty")), "");
  EXPECT_NE(between(stating(R"(load("a .csv"))"), stating(R"(load("a.csv"))")), "");
  EXPECT_NE(between(stating("x < 1"), stating("")), "");
  EXPECT_EQ(between(stating(""), stating("x < 1")), "");
}

TEST(Comparison, HypothesesAreHeldWhereTheBaselineRecordsThem) {
  const auto assuming = [](const char* hypotheses) {
    ClaimResult claim = judged(Verdict::kSupported);
    claim.hypotheses = hypotheses;
    return Results{.claims = {claim}};
  };
  const Results saved = from_json(to_json(as_baseline(assuming("γ < 1"))));
  EXPECT_EQ(regressions(saved, assuming("γ<1")), "");
  EXPECT_THAT(regressions(saved, assuming("γ < ½")), HasSubstr("The hypotheses changed"));
  EXPECT_EQ(regressions(assuming(""), assuming("γ < 1")), "");
}

TEST(Comparison, AnUndecidedRateIsHeldToItsSlope) {
  // The baseline has no curve, as those of version 0.1.0.
  ClaimResult old = judged(Verdict::kSupported);
  old.figures = {{"slope", 0.5}};
  old.gates = {{"slope", 0.1}};
  const auto rate = [](Verdict verdict, double slope, double gate) {
    ClaimResult claim = judged(verdict);
    claim.figures = {{"slope", slope}};
    claim.gates = {{"slope", gate}, {"curve_log_y", 0.6}};
    return claim;
  };
  EXPECT_EQ(between(old, rate(Verdict::kInconclusive, 0.65, 0.2)), "");
  EXPECT_THAT(between(old, rate(Verdict::kInconclusive, 1, 9)), HasSubstr("slope is 1"));
  EXPECT_THAT(between(old, rate(Verdict::kRefuted, 0.55, 0.1)), HasSubstr("now refuted"));
  EXPECT_THAT(between(old, judged(Verdict::kInconclusive)), HasSubstr("now inconclusive"));
}

TEST(Comparison, ANewRefutationOfAnOpenRateIsARegression) {
  const auto rate = [](Verdict verdict, Expect expect = Expect::kOpen) {
    ClaimResult claim = judged(verdict, expect);
    claim.figures = {{"slope", 2.0}};
    claim.gates = {{"slope", 1}, {"curve_log_y", 1}};
    return claim;
  };
  for (const Verdict old : {Verdict::kSupported, Verdict::kInconclusive}) {
    for (const std::uint64_t seed : {0, 2})
      EXPECT_THAT(between(rate(old), rate(Verdict::kRefuted), seed), HasSubstr("now refuted"));
  }
  EXPECT_EQ(between(rate(Verdict::kRefuted), rate(Verdict::kRefuted)), "");
  EXPECT_EQ(between(rate(Verdict::kInconclusive), rate(Verdict::kRefuted, Expect::kRefuted)), "");
}

TEST(Comparison, NeitherAControlNorACheckMayGo) {
  ClaimResult whole = judged(Verdict::kSupported);
  whole.control = {"x < 1", Verdict::kRefuted};
  whole.checks = {{"small"}, {"large"}};
  const Results saved = from_json(to_json(as_baseline({.claims = {whole}})));
  EXPECT_EQ(regressions(saved, {.claims = {whole}}), "");
  EXPECT_EQ(between(judged(Verdict::kSupported), whole), "");
  EXPECT_THAT(
      regressions(saved, {.claims = {judged(Verdict::kSupported)}}),
      testing::AllOf(HasSubstr("“x < 1”, has vanished"), HasSubstr("'large' has vanished")));
  whole.control->statement = "1 < 0";
  EXPECT_THAT(regressions(saved, {.claims = {whole}}), HasSubstr("The control changed"));
}

TEST(Comparison, ANewFaultIsARegression) {
  ClaimResult faulty = judged(Verdict::kSupported);
  faulty.fault = "The tiers disagree.";
  EXPECT_THAT(between(judged(Verdict::kSupported), faulty), HasSubstr("The tiers disagree."));
}

TEST(Comparison, AFigureStaysInItsBand) {
  const ClaimResult old = measuring(-2.0);
  for (const double inside : {-2.5, -2.0, -1.5}) EXPECT_EQ(between(old, measuring(inside)), "");
  EXPECT_THAT(between(old, measuring(-2.501)), HasSubstr("-2.501, outside its band of -2 ± 0.5"));
  EXPECT_NE(between(old, measuring(-1.499)), "");
  EXPECT_NE(between(old, measuring(std::nan(""))), "");
  EXPECT_NE(between(old, measuring("under 1e-9")), "");
  EXPECT_THAT(between(old, judged(Verdict::kSupported)), HasSubstr("has vanished"));
  EXPECT_EQ(between(measuring("under 1e-9"), measuring("under 2e-9")), "");
  const ClaimResult list = measuring(std::vector{1.0, 2.0});
  EXPECT_THAT(between(list, measuring(std::vector{1.0, 3.0})), HasSubstr("f[1] is 3"));
  EXPECT_NE(between(list, measuring(std::vector{1.0})), "");
}

TEST(Comparison, AProofNeedsNoneOfTheFiguresOfASearch) {
  EXPECT_EQ(between(measuring(1.0), judged(Verdict::kProved)), "");
}

TEST(Comparison, TheBaselinesGateCountsFirst) {
  ClaimResult wider = measuring(5.0);
  wider.gates[0].absolute = 100;
  EXPECT_NE(between(measuring(1.0), wider), "");
  ClaimResult ungated = measuring(1.0);
  ungated.gates.clear();
  EXPECT_NE(between(ungated, measuring(5.0)), "");
  EXPECT_EQ(between(ungated, wider), "");
}

TEST(Comparison, TheTiersMayNotDriftApart) {
  const auto gap = [](std::optional<double> value) {
    ClaimResult claim = judged(Verdict::kSupported);
    claim.tier_gap = value;
    return claim;
  };
  EXPECT_EQ(between(gap(0.0), gap(4e-14)), "");
  EXPECT_EQ(between(gap(1e-12), gap(1e-10)), "");
  EXPECT_THAT(between(gap(3e-15), gap(1e-9)), HasSubstr("drifted apart"));
  EXPECT_NE(between(gap(3e-15), gap(NAN)), "");
  EXPECT_THAT(between(gap(3e-15), gap(std::nullopt)), HasSubstr("no longer compared"));
}

TEST(Comparison, OnlyAClaimThatWasAskedForCanVanish) {
  const Results old{.claims = {judged(Verdict::kProved)}};
  EXPECT_THAT(regressions(old, {}), HasSubstr("a: It was proved, and has vanished."));
  EXPECT_THAT(regressions(old, {.skipped = {{"a", ""}}}), HasSubstr("is now skipped"));
  EXPECT_EQ(regressions(old, {}, [](const std::string& id) { return id != "a"; }), "");
  EXPECT_EQ(regressions(old, {.shard = {{1, 2, {"b", "a"}}}}), "");
  EXPECT_NE(regressions(old, {.shard = {{2, 2, {"b", "a"}}}}), "");
  EXPECT_NE(regressions(old, {.shard = {{1, 2, {"b", "c"}}}}), "");
  EXPECT_EQ(regressions({}, old), "");
}

TEST(Comparison, RefusesAnotherEffortOrKind) {
  EXPECT_THROW(compare({.effort = Effort::kQuick}, {}), BadResults);
  EXPECT_THROW(compare({.figures = {{"min_low", 0.0}}}, {}), BadResults);
}

TEST(Comparison, ABaselinesRoundingIsNoChange) {
  const Results results{.claims = {measuring(0.123456789)}};
  const Results baseline = from_json(to_json(as_baseline(results)));
  EXPECT_EQ(change_lines("", compare(baseline, results).changes), "");
  EXPECT_THAT(change_lines("", compare(baseline, {.claims = {measuring(0.125)}}).changes),
              HasSubstr("f 0.123 → 0.125"));
}

TEST(Comparison, ResultsDoNotRegressAgainstTheirOwnStoredBaseline) {
  Results results{.claims = {claim_saying("b"), measuring(0.123456789)}};
  results.claims[0].id = "not UTF-8: \xff";
  for (const double width : {0.0, 1e-7, 0.1}) {
    results.claims[1].gates = {{"f", width}};
    EXPECT_EQ(regressions(from_json(to_json(as_baseline(results))), results), "");
  }
  const std::string text = to_json(as_baseline(results));
  EXPECT_THAT(text, HasSubstr("\"f\": 0.123\n"));
  EXPECT_THAT(text, testing::Not(HasSubstr("plots")));
}

}  // namespace
}  // namespace lemmata::test
