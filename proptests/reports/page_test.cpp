#include <cmath>

#include <gmock/gmock.h>

#include "lemmata/reports/page/html.hpp"
#include "lemmata/reports/page/math.hpp"
#include "lemmata/reports/page/scale.hpp"
#include "reports/samples.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string first_screen(const Results& results) {
  const std::string page = to_html(results);
  const std::size_t start = page.find("<main>");
  return page.substr(start, page.find("id=\"counts\"") - start);
}

ClaimResult refuted(const std::string& id, std::optional<Basis> basis) {
  return {.id = id,
          .basis = basis,
          .verdict = Verdict::kRefuted,
          .expect = Expect::kRefuted,
          .ok = true,
          .reason = "reason of " + id};
}

TEST(Page, LeadsWithWhatIsFalseAsPrinted) {
  Results results{.claims = {refuted("ours", Basis::kReconstructed),
                             refuted("plain", Basis::kPrinted), refuted("told", Basis::kPrinted)}};
  results.claims[2].finding = "It is off by 2.";
  EXPECT_THAT(first_screen(results),
              testing::AllOf(HasSubstr("reason of plain"), HasSubstr("It is off by 2."),
                             Not(HasSubstr("reason of told")), Not(HasSubstr("reason of ours"))));
  EXPECT_THAT(first_screen({.claims = {refuted("mine", std::nullopt)}}),
              HasSubstr("reason of mine"));
}

TEST(Page, LeadsWithRegressionsAndFaults) {
  Results results{.claims = {refuted("a", Basis::kPrinted)}, .regressions = {{"b", "It is gone."}}};
  results.claims[0].fault = "The tiers disagree.";
  results.claims[0].ok = false;
  EXPECT_THAT(first_screen(results),
              testing::AllOf(HasSubstr("It is gone."), HasSubstr("Fault: The tiers disagree."),
                             Not(HasSubstr("reason of a"))));
}

TEST(Page, SaysCheckedByCoqOnlyIfItIs) {
  Results results{
      .claims = {{.theorems = {{"A.v", "lemma_3", "Theorem lemma_3 : 0 < 1.", false}}}}};
  EXPECT_THAT(to_html(results), testing::AllOf(HasSubstr("Theorem lemma_3 : 0 &lt; 1."),
                                               Not(HasSubstr("checked by Coq"))));
  results.claims[0].theorems[0].checked = true;
  EXPECT_THAT(to_html(results), HasSubstr("checked by Coq"));
}

TEST(Page, ShowsAUsersStatementAsTyped) {
  EXPECT_THAT(to_html({.claims = {{.statement = "x_1^2 >= 0"}}}), HasSubstr("x_1^2 &gt;= 0</pre>"));
}

TEST(Page, SetsTheSubscriptsOfAnAxis) {
  EXPECT_THAT(to_html({.claims = {claim_saying("M_s")}}),
              HasSubstr(R"(M<tspan class="sub">s</tspan></text>)"));
}

TEST(Page, DoesNotRoundACertifiedEnclosure) {
  EXPECT_THAT(to_html({.figures = {{"max_high", 0.3678794411714424}}}),
              HasSubstr("0.3678794411714424"));
}

TEST(Math, SetsSubscriptsAndSuperscripts) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"σ_min(M) < 2r_M.", "σ<sub>min</sub>(M) &lt; 2r<sub>M</sub>."},
      {"2cρ^(−κ_π), V^aux", "2cρ<sup>−κ<sub>π</sub></sup>, V<sup>aux</sup>"},
      {"e^(G(a + b)) − 1", "e<sup>G(a + b)</sup> − 1"},
      {"sup_z ‖f‖_L¹ ≤ ε_Q²", "sup<sub>z</sub> ‖f‖<sub>L¹</sub> ≤ ε<sub>Q</sub>²"},
      {"x_i^2, m^−0.46.", "x<sub>i</sub><sup>2</sup>, m<sup>−0.46</sup>."},
      {"E_π*[Q] + D_κc + a_{i,j}", "E<sub>π*</sub>[Q] + D<sub>κc</sub> + a<sub>i,j</sub>"},
      {"x^(<b>)", "x<sup>&lt;b&gt;</sup>"}};
  for (const auto& [text, html] : cases) EXPECT_EQ(math_to_html(text), html);
  for (const char* as_it_is :
       {"samples_needed", "g_over_g_bar", "J.1_lower", "x^(1", "x_", "_x ^ 2", "x^-"})
    EXPECT_EQ(math_to_html(as_it_is), as_it_is);
}

TEST(Page, LeavesOutPointsThatAnAxisCannotShow) {
  EXPECT_THAT(to_html({.claims = {claim_saying("a")}}),
              Not(testing::ContainsRegex("[\",]-?(nan|inf)")));
}

TEST(Page, DoesNotCountAFailedReplicationAsRefuted) {
  const ClaimResult replication{.basis = Basis::kReplication, .verdict = Verdict::kRefuted};
  EXPECT_THAT(to_html({.claims = {replication}}), HasSubstr("1 claim: 1 not reproduced."));
}

TEST(Scale, HasAFewTicksForAnyRange) {
  const std::vector<std::vector<double>> ranges{{},         {0},     {5},      {1, 1 + 1e-15},
                                                {1, 1.001}, {1, 9},  {1, 300}, {1e-290, 1e290},
                                                {-3, 1e-9}, {1e-320}};
  for (const auto& values : ranges) {
    for (const bool logarithmic : {false, true}) {
      EXPECT_THAT(Scale(values, logarithmic, 0, 1).ticks().size(),
                  testing::AllOf(testing::Ge(2), testing::Le(9)))
          << testing::PrintToString(values) << logarithmic;
    }
  }
}

}  // namespace
}  // namespace lemmata::test
