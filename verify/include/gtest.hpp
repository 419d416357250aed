#pragma once

// Runs claims inside GoogleTest. Link lemmata::engine, and GoogleTest itself.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "lemmata/lemmata.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata {

/// For EXPECT_TRUE(passes(claim)): whether the claim meets its expectation. An inconclusive claim
/// does not. The message has the reason, the exact witness, and the settings that give them again.
[[nodiscard]] inline testing::AssertionResult passes(const Claim& claim,
                                                     const RunSettings& settings = {}) {
  const ClaimResult result = run_claim(claim, settings);
  std::string message = '\n' + claim_summary(result);
  if (const testing::TestInfo* test = testing::UnitTest::GetInstance()->current_test_info()) {
    message +=
        fmt::format("Repeat it with --gtest_filter={}.{}\n", test->test_suite_name(), test->name());
  }
  message += fmt::format("With lemmata::main: check {} --effort {} --seed {} --bits {}\n", claim.id,
                         word(settings.effort), settings.seed, settings.bits);
  return testing::AssertionResult(result.ok) << message;
}

}  // namespace lemmata
