#include "language/case_files.hpp"

namespace lemmata::test {
namespace {

TEST(Constraints, ClaimsWithHypothesesGetTheirVerdicts) { expect_verdicts("constraints.toml", 18); }

}  // namespace
}  // namespace lemmata::test
