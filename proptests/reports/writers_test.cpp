#include <cmath>

#include <gmock/gmock.h>

#include "lemmata/reports/files.hpp"
#include "lemmata/reports/page/html.hpp"
#include "lemmata/reports/page/scale.hpp"
#include "reports/samples.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Page, KeepsTextAsText) {
  const std::string text = "\"><script>alert(1)</script>{{style}}";
  const std::string page = to_html({.claims = {claim_saying(text)}, .skipped = {{text, text}}});
  EXPECT_THAT(page, Not(HasSubstr("<script")));
  EXPECT_THAT(page, HasSubstr("&quot;&gt;&lt;script&gt;alert(1)&lt;/script&gt;{{style}}"));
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

TEST(Files, AFailedWriteIsAnErrorAndLeavesNoDraft) {
  const Workspace workspace;
  std::filesystem::create_directories(workspace.path() / "taken" / "inside");
  EXPECT_THROW(replace_file(workspace.path() / "taken", "text"), std::system_error);
  EXPECT_THROW(replace_file(workspace.path() / "missing" / "file", "text"), std::system_error);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(workspace.path()), {}), 1);
}

}  // namespace
}  // namespace lemmata::test
