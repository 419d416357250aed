#include "lemmata/engine/run/runner.hpp"

#include <gmock/gmock.h>

namespace lemmata::test {
namespace {

using enum Verdict;

Check giving(Verdict verdict, const std::string& fault = "") {
  return {.run = [=](const Context&) { return Outcome{.verdict = verdict, .fault = fault}; }};
}

ClaimResult run(Expect expect, const std::vector<Check>& checks,
                const std::vector<Check>& control) {
  return run_claim({.expect = expect, .checks = checks, .control = {"twin", control}}, {});
}

ExitStatus status_of(const ClaimResult& result) { return exit_status({.claims = {result}}); }

TEST(Runner, TheWeakestCheckDecides) {
  const auto verdict = [](Verdict a, Verdict b) {
    return run(Expect::kHolds, {giving(a), giving(b)}, {giving(kRefuted)}).verdict;
  };
  EXPECT_EQ(verdict(kProved, kProved), kProved);
  EXPECT_EQ(verdict(kProved, kSupported), kSupported);
  EXPECT_EQ(verdict(kInconclusive, kProved), kInconclusive);
  EXPECT_EQ(verdict(kInconclusive, kRefuted), kRefuted);
}

TEST(Runner, AClaimWhoseControlSurvivesIsInconclusive) {
  for (const std::vector<Check>& control :
       {std::vector<Check>{}, {giving(kSupported)}, {giving(kRefuted), giving(kInconclusive)}}) {
    const ClaimResult result = run(Expect::kHolds, {giving(kSupported)}, control);
    EXPECT_EQ(result.verdict, kInconclusive);
    EXPECT_EQ(status_of(result), ExitStatus::kUnsettled);
  }
}

TEST(Runner, AClaimWithNoControlKeepsItsVerdict) {
  const ClaimResult result = run_claim({.checks = {giving(kSupported)}}, {});
  EXPECT_EQ(result.verdict, kSupported);
  EXPECT_TRUE(result.ok);
  EXPECT_FALSE(result.control.has_value());
}

TEST(Runner, AFindingNeedsItsCorrectedFormToHold) {
  EXPECT_TRUE(run(Expect::kRefuted, {giving(kRefuted)}, {giving(kSupported)}).ok);
  EXPECT_TRUE(run(Expect::kVacuous, {giving(kVacuous)}, {giving(kProved)}).ok);
  EXPECT_EQ(run(Expect::kRefuted, {giving(kRefuted)}, {giving(kRefuted)}).verdict, kInconclusive);
}

TEST(Runner, AnUnexpectedRefutationFailsWhateverTheControl) {
  EXPECT_EQ(status_of(run(Expect::kHolds, {giving(kRefuted)}, {giving(kSupported)})),
            ExitStatus::kFailed);
}

TEST(Runner, AFaultFailsWhateverTheVerdict) {
  const Check throwing{
      .run = [](const Context&) -> Outcome { throw std::runtime_error("broken"); }};
  for (const Check& check : {giving(kSupported, "broken"), throwing}) {
    for (const Expect expect : {Expect::kHolds, Expect::kOpen}) {
      const ClaimResult result = run(expect, {check}, {giving(kRefuted)});
      EXPECT_EQ(result.fault, "broken");
      EXPECT_EQ(status_of(result), ExitStatus::kFailed);
    }
  }
}

TEST(Runner, AnOpenClaimNeverFails) {
  EXPECT_EQ(status_of(run(Expect::kOpen, {giving(kRefuted)}, {giving(kRefuted)})),
            ExitStatus::kPassed);
}

TEST(Runner, ChecksRunAtTheChosenPrecision) {
  const Check bits{
      .run = [](const Context&) { return Outcome{.cases = {.fast = working_bits()}}; }};
  EXPECT_EQ(run_claim({.checks = {bits}}, {.bits = 320}).cases.fast, 320);
}

}  // namespace
}  // namespace lemmata::test
