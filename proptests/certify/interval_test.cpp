#include "lemmata/certify/interval.hpp"

#include "lemmata/certify/elementary.hpp"
#include "support/property.hpp"

namespace lemmata::test {
namespace {

bool contains(const Interval& x, const Real& value) {
  return x.lower() <= value && value <= x.upper();
}

TEST(Interval, ContainsTheResultAtAnyPointOfItsArguments) {
  const auto formula = [](const auto& x, const auto& y) {
    return std::array{x + y, x - y,  x * y,        x / (1 + square(y)), exp(x),    cos(x),   sin(y),
                      -x,    abs(x), sqrt(abs(y)), log(1 + abs(x)),     min(x, y), max(x, y)};
  };
  for_all(300, [&](Choices& choices) {
    const double x = choices.centred(20);
    const double y = choices.centred(20);
    const double width = choices.one_of({0.0, 1e-9, 3.0});
    const Precision low(64);
    const auto enclosures = formula(hull(Interval(x - width), Interval(x + width)),
                                    hull(Interval(y), Interval(y + width)));
    const Precision high(512);
    const auto values = formula(Real(x), Real(y));
    for (std::size_t i = 0; i < values.size(); ++i) {
      EXPECT_TRUE(contains(enclosures[i], values[i])) << "operation " << i;
    }
  });
}

/// MPFI's functions are undefined unless a zero is +0 on the left and −0 on the right, and no end
/// is infinite on the wrong side.
bool is_valid_for_mpfi(const Interval& x) {
  if (x.is_indeterminate()) return true;
  const Real low = x.lower();
  const Real high = x.upper();
  return low <= high && low < kInfinity && high > -kInfinity && (low != 0 || signbit(low) == 0) &&
         (high != 0 || signbit(high) != 0);
}

TEST(Interval, StaysValidForMpfiAtZerosAndPastTheExponentRange) {
  std::vector<Interval> points{0, 0.0, -0.0, Interval(-Real(0)), Interval(Rational(0)), 0U};
  for (const Interval& x :
       {Interval(1), Interval::pi() / 2, exp(Interval(1e10)), exp(Interval(-1e10))})
    points.insert(points.end(), {x, -x});
  std::vector<Interval> all = points;
  for (const Interval& x : points) all.insert(all.end(), {hull(x, 0), hull(x, -1), hull(x, 1)});
  for (const Interval& x : all) {
    for (const Interval& y : all) {
      const std::array results{x + y,     x - y,     x * y,      x / y,
                               min(x, y), max(x, y), hull(x, y), pow(x, y)};
      for (std::size_t i = 0; i < results.size(); ++i)
        ASSERT_TRUE(is_valid_for_mpfi(results[i]))
            << i << ": " << x.lower() << ' ' << x.upper() << ' ' << y.lower() << ' ' << y.upper();
    }
    const std::array results{x, -x, abs(x), square(x), sqrt(x), exp(x), log(x), floor(x), erfc(x)};
    for (std::size_t i = 0; i < results.size(); ++i)
      ASSERT_TRUE(is_valid_for_mpfi(results[i])) << i << ": " << x.lower() << ' ' << x.upper();
  }
}

TEST(Interval, WavesContainTheirValuesAcrossEveryQuarterTurn) {
  const Precision high(512);
  for (int from = -18; from <= 18; ++from) {
    for (int to = from; to <= from + 10; ++to) {
      const auto waves = [&] {
        const Precision low(64);
        const Interval x = hull(Interval(from), Interval(to)) * Interval::pi() / 4;
        return std::pair(sin(x), cos(x));
      }();
      for (int eighth = from; eighth <= to; ++eighth) {
        EXPECT_TRUE(contains(waves.first, sin(eighth * pi<Real>() / 4))) << from << ' ' << to;
        EXPECT_TRUE(contains(waves.second, cos(eighth * pi<Real>() / 4))) << from << ' ' << to;
      }
      EXPECT_TRUE(is_valid_for_mpfi(waves.first) && is_valid_for_mpfi(waves.second));
    }
  }
}

TEST(Interval, TakesAnIntegerExactly) {
  constexpr std::uint64_t kOdd = (std::uint64_t{1} << 63) + 1;
  EXPECT_EQ(equal(kOdd, Interval(Rational(kOdd))), Truth::kTrue);
}

TEST(Interval, IsIndeterminateWhereAnOperationMayBeUndefined) {
  const Interval around_zero = hull(Interval(-1), Interval(1));
  for (const Interval& x : {sqrt(around_zero), log(Interval(0)), 1 / around_zero, Interval(0) / 0,
                            Interval(std::nan("")), Interval(HUGE_VAL)}) {
    for (const Interval& spread :
         {x, x * 0, max(x, Interval(5)), hull(x, Interval(1)), cos(x), abs(x)}) {
      EXPECT_TRUE(spread.is_indeterminate());
      EXPECT_EQ(less(spread, 1e300), Truth::kUnknown);
      EXPECT_EQ(less_equal(1e300, spread), Truth::kUnknown);
    }
  }
}

TEST(Interval, ComparesInThreeValues) {
  const Interval third = Interval(1) / 3;
  EXPECT_EQ(less(third, 1), Truth::kTrue);
  EXPECT_EQ(less_equal(1, third), Truth::kFalse);
  EXPECT_EQ(less_equal(third * 3, 1), Truth::kUnknown);
  EXPECT_EQ(equal(third, third), Truth::kUnknown);
  EXPECT_EQ(equal(third, 1.0 / 3), Truth::kFalse);
  EXPECT_EQ(equal(Interval(0.5), Interval(1) / 2), Truth::kTrue);
  EXPECT_EQ(less(Interval(1), Interval(1)), Truth::kFalse);
}

TEST(Interval, RoundsOutwardToDouble) {
  const Interval tenth(Rational(1, 10));
  EXPECT_LT(Rational(tenth.lower_double()), Rational(1, 10));
  EXPECT_GT(Rational(tenth.upper_double()), Rational(1, 10));
}

TEST(Rational, ExactTextLosesNothing) {
  EXPECT_EQ(exact_text(Rational(-3)), "-3");
  EXPECT_EQ(exact_text(Rational(1, 4)), "0.25");
  EXPECT_EQ(exact_text(Rational(-1, 20)), "-0.05");
  EXPECT_EQ(exact_text(Rational(25, 2)), "12.5");
  EXPECT_EQ(exact_text(Rational(2, 3)), "2/3");
  EXPECT_EQ(exact_text(Rational(0.1)), "3602879701896397/36028797018963968");
}

TEST(Interval, MpfrKeepsItsStateApartForEachThread) { EXPECT_NE(mpfr_buildopt_tls_p(), 0); }

TEST(Interval, NothingIsClaimedPastTheExponentRangeOfMpfr) {
  const Interval huge = exp(Interval(1e10));
  const Interval tiny = exp(Interval(-1e10));
  EXPECT_EQ(less(1e308, huge), Truth::kTrue);
  EXPECT_EQ(less(huge, 2 * huge), Truth::kUnknown);
  EXPECT_EQ(less(0, tiny), Truth::kUnknown);
  const Interval again = exp(Interval(1e10));
  for (const Interval& one : {huge * tiny, huge / again, huge - again + 1, 0 * huge + 1})
    EXPECT_NE(equal(one, 1), Truth::kFalse);
}

}  // namespace
}  // namespace lemmata::test
