#include "language/case_files.hpp"

namespace lemmata::test {
namespace {

TEST(Constraints, ClaimsWithHypothesesGetTheirVerdicts) { expect_verdicts("constraints.toml", 20); }

}  // namespace
}  // namespace lemmata::test
