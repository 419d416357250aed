#include "language/case_files.hpp"

namespace lemmata::test {
namespace {

void expect_lemmas(const std::string& file, std::size_t count) {
  const auto entries = language::read_claim_file(source_path("proptests/language/cases/" + file));
  EXPECT_EQ(entries.size(), count);
  for (const language::Entry& entry : entries) {
    if (entry.claim->expect != Expect::kHolds) {
      expect_verdict(entry);
      continue;
    }
    const Verdict verdict = entry.run({.effort = Effort::kQuick}).at(0).verdict;
    EXPECT_TRUE(verdict == Verdict::kProved || verdict == Verdict::kInconclusive) << entry.id;
  }
}

TEST(Parameters, ScalarLemmasGetTheirVerdicts) { expect_lemmas("scalars.toml", 19); }

TEST(Parameters, LemmasOfLearningTheoryGetTheirVerdicts) { expect_lemmas("parameters.toml", 31); }

}  // namespace
}  // namespace lemmata::test
