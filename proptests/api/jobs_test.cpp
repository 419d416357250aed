#include "lemmata/api/jobs.hpp"

#include <gmock/gmock.h>

#include "lemmata/reports/json.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::ElementsAre;

Claim counted_claim(const std::string& id, int& runs) {
  const auto run = [&runs](const Context& /*context*/) {
    ++runs;
    return Outcome{.verdict = Verdict::kSupported};
  };
  return {.id = id, .checks = {{.run = run}}};
}

TEST(Api, GivesWhatTheCommandDoesAndPrintsNothing) {
  const std::string file = source_path("examples/small-paper.toml");
  api::Options options{.settings = {.effort = Effort::kQuick}};
  std::vector<std::string> heard;
  options.listener.finished = [&heard](const ClaimResult& claim) { heard.push_back(claim.id); };
  testing::internal::CaptureStdout();
  Results results = api::audit({file}, options);
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "");
  EXPECT_THAT(heard, ElementsAre("note/descent", "note/contraction", "note/norm"));
  Results printed = from_json(Workspace().run("audit --effort quick --json " + file).out);
  results.seconds = printed.seconds = {};
  EXPECT_EQ(to_json(results), to_json(printed));
}

TEST(Api, AListenerCanStopARunThatThenResumes) {
  const Workspace workspace;
  int first = 0;
  int second = 0;
  const std::vector claims{counted_claim("first", first), counted_claim("second", second)};
  api::Options options{.resume = true, .out = workspace.path()};
  options.listener.finished = [](const ClaimResult& /*claim*/) { throw std::logic_error("stop"); };
  EXPECT_THROW(api::check(claims, {}, options), std::logic_error);
  options.listener = {};
  EXPECT_EQ(api::check(claims, {}, options).claims.size(), 2);
  EXPECT_EQ(first, 1);
  EXPECT_EQ(second, 1);
}

TEST(Api, EveryMistakeIsBadInput) {
  const language::ProblemText truth{.subject = {"1 < 2"}};
  for (const api::Options& options :
       {api::Options{.settings = {.bits = 1}}, api::Options{.threads = -1},
        api::Options{.shard = Shard{3, 2}}, api::Options{.resume = true},
        api::Options{.baseline = "no-such-file"}})
    EXPECT_THROW(api::audit(truth, {}, options), BadInput);
  EXPECT_THROW(api::report({"no-such-file"}, {}), BadInput);
  EXPECT_THROW(api::rate({}, {}), BadInput);
  EXPECT_THROW(api::run({"no-such-preset"}, {}), BadInput);
  const auto refuse = [](const Context& /*context*/) -> Outcome { throw BadInput("wrong."); };
  EXPECT_THROW(api::check({{.id = "a", .checks = {{.run = refuse}}}}, {}, {}), BadInput);
}

TEST(Api, ARunStopsAtItsTimeout) {
  EXPECT_THROW(api::run({"chain"}, {.settings = {.timeout = std::chrono::nanoseconds(1)}}),
               OutOfTime);
}

}  // namespace
}  // namespace lemmata::test
