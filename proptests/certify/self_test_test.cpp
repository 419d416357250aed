#include "lemmata/certify/self_test.hpp"

#include <cfenv>

#include <gmock/gmock.h>

#include "language/claims.hpp"

#ifdef __SSE2__
#include <pmmintrin.h>
#endif

namespace lemmata::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class SelfTest : public testing::Test {
 protected:
  void SetUp() override { std::fegetenv(&saved_); }
  void TearDown() override { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_{};
};

TEST_F(SelfTest, PassesInThisBuild) { EXPECT_NO_THROW(require_sound_arithmetic()); }

TEST_F(SelfTest, FailsInEveryOtherRoundingMode) {
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
    std::fesetround(mode);
    EXPECT_THAT(require_sound_arithmetic, ThrowsMessage<BrokenArithmetic>(HasSubstr("rounding")));
  }
}

TEST_F(SelfTest, StopsAnAudit) {
  std::fesetround(FE_UPWARD);
  EXPECT_THROW(audit_typed("x <= 1", {"x in [0, 1]"}), BrokenArithmetic);
}

TEST_F(SelfTest, StopsAClaimInCpp) {
  std::fesetround(FE_UPWARD);
  EXPECT_THROW(run_claim({.id = "any"}, {}), BrokenArithmetic);
}

#ifdef __SSE2__
TEST_F(SelfTest, FailsIfTinyResultsOrOperandsAreFlushed) {
  const unsigned control = _mm_getcsr();
  for (const unsigned flag : {_MM_FLUSH_ZERO_ON, _MM_DENORMALS_ZERO_ON}) {
    _mm_setcsr(control | flag);
    EXPECT_THAT(require_sound_arithmetic, ThrowsMessage<BrokenArithmetic>(HasSubstr("flushed")));
  }
}
#endif

}  // namespace
}  // namespace lemmata::test
