#include "lemmata/certify/self_test.hpp"

#include <bit>
#include <cstdint>

#include <fmt/format.h>

#include "lemmata/certify/elementary.hpp"
#include "lemmata/numeric/precision.hpp"

namespace lemmata {
namespace {

/// A value that the compiler cannot see, so that the processor does the work.
double unseen(double x) {
  const volatile double kept = x;
  return kept;
}

/// By the bits, as a broken build may also compare wrongly.
bool is(double x, double expected) {
  return std::bit_cast<std::uint64_t>(unseen(x)) == std::bit_cast<std::uint64_t>(expected);
}

bool is(const Span& x, double low, double high) { return is(x.low, low) && is(x.high, high); }

void require(bool holds, const char* fault) {
  if (holds) return;
  throw BrokenArithmetic(
      fmt::format("nothing can be proved here, as the arithmetic fails its self-test: {}.", fault));
}

void test_doubles() {
  const double one = unseen(1);
  const double tiny = unseen(0x1p-60);
  const double sum = one + tiny;
  const double above = unseen(1 + 0x1p-30);
  require(is(one + tiny, 1) && is(one - tiny, 1), "the rounding mode is not to nearest");
  require(is(unseen(0x1p-1022) / unseen(4), 0x1p-1024) &&
              is(unseen(0x1p-1074) * unseen(0x1p100), 0x1p-974),
          "tiny numbers are flushed to zero, as by -ffast-math in any linked library");
  require(is(sum - one, 0), "sums are regrouped or kept in extra precision, as by -ffast-math");
  require(is(above * above - unseen(1 + 0x1p-29), 0),
          "products are fused into sums; compile with -ffp-contract=off");
  require(is(std::fma(above, unseen(above), -unseen(1 + 0x1p-29)), 0x1p-60), "fma rounds twice");
  require(std::isinf(unseen(0x1p1023) * 4) && std::isnan(unseen(0) * unseen(kInfinity)),
          "infinities and NaNs go unseen, as with -ffinite-math-only");
}

/// Each end is wrong by rounding to nearest in at least one of these.
template <class Enclosure>
bool rounds_outward(Span (*ends)(const Enclosure&)) {
  const Enclosure one = unseen(1);
  const Enclosure above = unseen(1 + 0x1p-30);
  return is(ends(one + Enclosure(0x1p-60)), 1, 1 + 0x1p-52) &&
         is(ends(one - Enclosure(0x1p-60)), 1 - 0x1p-53, 1) &&
         is(ends(above * above), 1 + 0x1p-29, 1 + 0x1p-29 + 0x1p-52) &&
         is(ends(one / Enclosure(10)), 0x1.9999999999999p-4, 0x1.999999999999ap-4) &&
         is(ends(sqrt(Enclosure(2))), 0x1.6a09e667f3bccp+0, 0x1.6a09e667f3bcdp+0) &&
         is(ends(log(Enclosure(2))), 0x1.62e42fefa39efp-1, 0x1.62e42fefa39fp-1) &&
         ends(Enclosure(0x1p1023) * Enclosure(4)).low <= std::numeric_limits<double>::max();
}

}  // namespace

void require_sound_arithmetic() {
  test_doubles();
  require(rounds_outward<Span>([](const Span& x) { return x; }),
          "intervals of doubles do not round outward");
  const Precision coarse(std::numeric_limits<double>::digits);
  require(rounds_outward<Interval>(to_span), "MPFI's intervals do not round outward");
}

}  // namespace lemmata
