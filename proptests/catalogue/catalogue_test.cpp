#include "lemmata/catalogue/catalogue.hpp"

#include <cmath>
#include <set>

#include "lemmata/engine/case.hpp"
#include "lemmata/engine/run/runner.hpp"
#include "lemmata/reports/json.hpp"
#include "lemmata/reports/text.hpp"
#include "support/property.hpp"

namespace lemmata::test {
namespace {

const std::vector<Claim>& claims() {
  static const std::vector<Claim> kAll = catalogue();
  return kAll;
}

const Claim& claim_named(const std::string& id) {
  return *std::ranges::find(claims(), id, &Claim::id);
}

ClaimResult run_on(int threads, const Claim& claim, const RunSettings& settings) {
  ClaimResult result;
  with_threads(threads, [&] { result = run_claim(claim, settings); });
  return result;
}

double figure(const ClaimResult& result, const std::string& name) {
  const auto found = std::ranges::find(result.figures, name, &Figure::name);
  return found == result.figures.end() ? std::nan("") : std::get<double>(found->value);
}

class EveryClaim : public testing::TestWithParam<std::size_t> {
 protected:
  [[nodiscard]] static const Claim& claim() { return claims()[GetParam()]; }
};

TEST_P(EveryClaim, TheTrueFormHoldsInBothTiersOnRapidCheckCases) {
  const bool control_is_the_true_form = claim().control_expectation() == Expect::kHolds;
  for (const Check& check : control_is_the_true_form ? claim().control.checks : claim().checks) {
    if (!check.try_case) continue;
    EXPECT_TRUE(holds_for(25, check.try_case)) << check.name;
  }
}

TEST_P(EveryClaim, MeetsItsExpectationAtARapidCheckSeedOnAnyNumberOfThreads) {
  if (claim().least_effort > Effort::kQuick) GTEST_SKIP() << "too heavy for quick effort";
  const auto whole_claim = [](Choices& choices) -> std::optional<std::string> {
    const RunSettings settings{.effort = Effort::kQuick, .seed = choices.stream().word()};
    const ClaimResult result = run_on(2, claim(), settings);
    if (!result.ok) return "--seed " + std::to_string(settings.seed) + '\n' + claim_summary(result);
    EXPECT_GT(result.cases.fast, 0);
    EXPECT_GT(result.cases.reference, 0);
    EXPECT_TRUE(result.tier_gap.has_value());
    EXPECT_TRUE(result.ulps.has_value());
    EXPECT_EQ(result.finding.find('{'), std::string::npos) << result.finding;
    for (const Gate& gate : claim().gates) {
      EXPECT_FALSE(std::isnan(figure(result, gate.figure))) << gate.figure;
    }
    EXPECT_FALSE(result.plots.empty());
    EXPECT_TRUE(meets(result.control.value().verdict, claim().control_expectation()));
    EXPECT_EQ(to_json({.claims = {result}}), to_json({.claims = {run_on(1, claim(), settings)}}));
    return std::nullopt;
  };
  EXPECT_TRUE(holds_for(1, whole_claim, /*shrink=*/false));
}

std::string test_name(const testing::TestParamInfo<std::size_t>& info) {
  std::string name = claims()[info.param].id;
  std::ranges::replace_if(
      name, [](char c) { return c == '/' || c == '-'; }, '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Catalogue, EveryClaim, testing::Range(std::size_t{0}, claims().size()),
                         test_name);

TEST(Catalogue, NamesAreUniqueAndEverythingIsDescribed) {
  std::set<std::string> ids;
  for (const Claim& claim : claims()) {
    SCOPED_TRACE(claim.id);
    EXPECT_TRUE(ids.insert(claim.id).second);
    for (const std::string& text :
         {claim.title, claim.source, claim.statement, claim.hypotheses, claim.control.statement}) {
      EXPECT_NE(text, "");
    }
    EXPECT_FALSE(claim.control.checks.empty());
    if (claim.control_expectation() == Expect::kHolds) {
      EXPECT_NE(claim.finding, "");
    }
    std::set<std::string> names;
    for (const Check& check : claim.checks) {
      EXPECT_TRUE(names.insert(check.name).second) << check.name;
      EXPECT_NE(check.method, "");
    }
  }
}

TEST(Catalogue, StaysWithinTheErrorBudget) {
  std::ptrdiff_t tests = 0;
  for (const Claim& claim : claims()) {
    tests += std::ranges::count(claim.checks, true, &Check::statistical) +
             std::ranges::count(claim.control.checks, true, &Check::statistical);
  }
  EXPECT_LE(tests, kMostStatisticalTests);
}

TEST(Catalogue, ReplayRefusesAnIndexOutOfRange) {
  const Matrix<double> one = Matrix<double>::Ones(1, 1);
  const Matrix<double> zero = Matrix<double>::Zero(1, 1);
  const Case episode{{"P", one}, {"r", zero}, {"Q", zero}, {"comparator", one}, {"path", zero}};
  EXPECT_THROW(claim_named("coopts/regret-decomposition").checks.front().replay(episode.witness()),
               std::domain_error);
  const Case visits{{"gamma", 1.0}, {"M", 1.0}, {"phi", one}, {"visits", one}};
  EXPECT_THROW(claim_named("coopts/potential").checks.front().replay(visits.witness()),
               std::domain_error);
}

TEST(ExcitationBound, IsApproachedWhereGammaIsNotSmall) {
  const ClaimResult result =
      run_claim(claim_named("cdcpg/excitation-bound"), {.effort = Effort::kQuick});
  EXPECT_GT(figure(result, "ladder.tightness_sigma_min"), 0.9);
  EXPECT_GT(figure(result, "any_features.tightness_whitened_norm"), 0.999);
}

}  // namespace
}  // namespace lemmata::test
