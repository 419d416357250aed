#pragma once

#include <gtest/gtest.h>

#include "lemmata/language/claims/claim_file.hpp"
#include "support/program.hpp"

namespace lemmata::test {

/// For a file of cases/. Each witness must refute its claim when replayed.
inline void expect_verdicts(const std::string& file, std::size_t count) {
  const auto entries = language::read_claim_file(source_path("proptests/language/cases/" + file));
  EXPECT_EQ(entries.size(), count);
  for (const language::Entry& entry : entries) {
    const ClaimResult result = entry.run({}).at(0);
    EXPECT_TRUE(result.ok) << result.id << ": " << result.reason;
    if (result.verdict != Verdict::kRefuted) continue;
    EXPECT_EQ(language::replay(result, {}).verdict, Verdict::kRefuted) << result.id;
  }
}

}  // namespace lemmata::test
