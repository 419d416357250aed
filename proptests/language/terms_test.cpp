#include <gmock/gmock.h>

#include "lemmata/certify/interval.hpp"
#include "lemmata/language/core/terms/fold.hpp"
#include "lemmata/language/core/terms/term.hpp"
#include "lemmata/numeric/precision.hpp"

namespace lemmata::language {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Makes numbers of 12.5 kB each.
void fill_megabytes(int megabytes) {
  const Rational large = whole_power(2, 100'000);
  for (int i = 0; i < 80 * megabytes; ++i) EXPECT_TRUE(Term(large + i)->is_integer());
}

TEST(Terms, ExactArithmeticStopsAtItsLimitOfMemory) {
  const TermPool pool;
  TermPool::reserve(898'000'000);
  fill_megabytes(1);
  fill_megabytes(1);  // The same numbers take no more room.
  EXPECT_THAT([] { fill_megabytes(3); }, ThrowsMessage<Unevaluable>(HasSubstr("900 MB")));
}

TEST(Terms, APoolInsideAFullOneHasSomeRoomOfItsOwn) {
  const TermPool outer;
  TermPool::reserve(900'000'000);
  const TermPool inner;
  fill_megabytes(1);
  EXPECT_THROW(TermPool::reserve(100'000'000), Unevaluable);
}

// A term keeps the finest interval that it has had, so an exponent can have more bits than the
// working precision.
TEST(Terms, TheLastBitOfALongExponentGivesTheSign) {
  const Precision fine(1024);
  const Interval even(whole_power(2, 600));
  const Interval odd(whole_power(2, 600) + 1);
  const Precision coarse(64);
  const Interval base(-1);
  EXPECT_EQ(equal(enclose(Op::kPow, base, odd, base), -1), Truth::kTrue);
  EXPECT_EQ(equal(enclose(Op::kPow, base, even, base), 1), Truth::kTrue);
}

}  // namespace
}  // namespace lemmata::language
