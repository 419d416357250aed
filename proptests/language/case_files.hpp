#pragma once

#include <gtest/gtest.h>

#include "lemmata/language/claims/claim_file.hpp"
#include "support/program.hpp"

namespace lemmata::test {

/// A witness must refute its claim when replayed.
inline void expect_verdict(const language::Entry& entry) {
  const ClaimResult result = entry.run({}).at(0);
  EXPECT_TRUE(result.ok) << result.id << ": " << result.reason;
  if (result.verdict != Verdict::kRefuted) return;
  EXPECT_EQ(language::replay(result, {}).verdict, Verdict::kRefuted) << result.id;
}

/// For a file of cases/.
inline void expect_verdicts(const std::string& file, std::size_t count) {
  const auto entries = language::read_claim_file(source_path("proptests/language/cases/" + file));
  EXPECT_EQ(entries.size(), count);
  std::ranges::for_each(entries, expect_verdict);
}

}  // namespace lemmata::test
