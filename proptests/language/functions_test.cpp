// Every function's record, against Arb's own functions.

#include <map>

#include <gtest/gtest.h>

#include "lemmata/language/core/functions/function.hpp"
#include "lemmata/language/core/terms/calculus.hpp"
#include "lemmata/language/core/terms/fold.hpp"
#include "lemmata/language/core/terms/precise.hpp"
#include "lemmata/numeric/random.hpp"

// Last, since Arb's headers define macros.
#include <acb.h>

#include "lemmata/certify/ball.hpp"

namespace lemmata::language {
namespace {

void arb_factorial(arb_ptr y, arb_srcptr x, slong bits) {
  if (arb_is_int(x) == 0 || arb_is_negative(x) != 0) return arb_indeterminate(y);
  arb_add_si(y, x, 1, ARF_PREC_EXACT);
  arb_gamma(y, y, bits);
}

void real_part_of_lgamma(arb_ptr y, arb_srcptr x, slong bits) {
  acb_t z;
  acb_init(z);
  acb_set_arb(z, x);
  acb_lgamma(z, z, bits);
  arb_set(y, acb_realref(z));
  acb_clear(z);
}

const std::map<std::string_view, BallFunction> kByArb{
    {"abs", [](arb_ptr y, arb_srcptr x, slong /*bits*/) { arb_abs(y, x); }},
    {"floor", arb_floor},
    {"factorial", arb_factorial},
    {"sqrt", arb_sqrt},
    {"exp", arb_exp},
    {"log", arb_log},
    {"sinh", arb_sinh},
    {"cosh", arb_cosh},
    {"tanh", arb_tanh},
    {"asinh", arb_asinh},
    {"acosh", arb_acosh},
    {"atanh", arb_atanh},
    {"sin", arb_sin},
    {"cos", arb_cos},
    {"tan", arb_tan},
    {"asin", arb_asin},
    {"acos", arb_acos},
    {"atan", arb_atan},
    {"erf", arb_hypgeom_erf},
    {"erfc", arb_hypgeom_erfc},
    {"gamma", arb_gamma},
    {"lgamma", real_part_of_lgamma},
    {"digamma", arb_digamma},
    {"zeta", arb_zeta},
    {"lambertw", [](arb_ptr y, arb_srcptr x, slong bits) { arb_lambertw(y, x, 0, bits); }}};

bool overlap(const Interval& a, const Interval& b) { return equal(a, b) != Truth::kFalse; }

bool holds(const Span& outer, const Interval& value) {
  return outer.low <= value.upper() && value.lower() <= outer.high;
}

class EveryFunction : public testing::TestWithParam<const Function*> {
 protected:
  /// Indeterminate outside the domain.
  static Interval truth(const Interval& x) { return ball_image(kByArb.at(GetParam()->name), x); }

  /// The integers and halves, where domains end and exact values lie, and numbers on many scales.
  std::vector<double> points() {
    std::vector<double> all;
    for (int k = -9; k <= 12; ++k) all.push_back(k / 2.0);
    for (int k = 0; k < 40; ++k)
      all.push_back(std::ldexp(2 * stream.uniform() - 1, k % 2 == 0 ? 2 : k / 2 - 14));
    return all;
  }

  const Function& f = *GetParam();
  const TermPool pool;
  Stream stream{1};
};

TEST_P(EveryFunction, IsDefinedWhereArbsIsAndHasItsValue) {
  for (const double x : points()) {
    const Interval expected = truth(x);
    const Term argument{Rational(x)};
    const Span in_domain = f.domain(argument)->span;
    ASSERT_TRUE(in_domain.is_point()) << x;
    ASSERT_EQ(in_domain.low == 0, expected.is_indeterminate()) << x;
    const Term value = make(f, argument);
    EXPECT_EQ(std::isnan(f.in_double(x)), expected.is_indeterminate()) << x;
    EXPECT_EQ(value->span.defined, !expected.is_indeterminate()) << x;
    EXPECT_EQ(f.enclosure.of_span(x).defined, !expected.is_indeterminate()) << x;
    EXPECT_EQ(f.enclosure.of_interval(x).is_indeterminate(), expected.is_indeterminate()) << x;
    if (expected.is_indeterminate()) continue;

    const double size = abs(expected).upper_double() + 1e-60;
    EXPECT_NEAR(f.in_double(x), expected.upper_double(), 1e-12 * (size + 1e-3)) << x;
    EXPECT_TRUE(holds(f.enclosure.of_span(x), expected)) << x;
    EXPECT_LE(f.enclosure.of_span(x).width(), 1e-14 * (size + 1e-3)) << x;
    for (const Interval& found : {interval_of(value), f.enclosure.of_interval(x)}) {
      EXPECT_TRUE(overlap(found, expected)) << x;
      EXPECT_LE(found.upper() - found.lower(), 1e-60 * (size + 1)) << x;
    }
    const bool may_be_zero =
        f.zeros == Function::Zeros::kElsewhere || (f.zeros != Function::Zeros::kNone && x == 0);
    EXPECT_TRUE(may_be_zero || !expected.contains_zero()) << x;
  }
}

TEST_P(EveryFunction, EnclosesItsValuesOnAnInterval) {
  std::vector<double> ends = points();
  std::ranges::sort(ends);
  std::vector<Interval> values;
  std::ranges::transform(ends, std::back_inserter(values), truth);
  for (std::size_t first = 0; first < ends.size(); ++first) {
    for (const std::size_t length : {1, 2, 5, 20, 100}) {
      const std::size_t last = std::min(first + length, ends.size() - 1);
      const Span x(first == 0 ? -kInfinity : ends[first], length == 100 ? kInfinity : ends[last]);
      const Span quick = f.enclosure.of_span(x);
      const Interval precise = f.enclosure.of_interval(hull(Interval(ends[first]), ends[last]));
      for (std::size_t k = first; k <= last; ++k) {
        SCOPED_TRACE(testing::Message() << ends[k] << " in " << x.low << ", " << x.high);
        if (values[k].is_indeterminate()) {
          EXPECT_TRUE(!quick.defined && precise.is_indeterminate());
        } else {
          EXPECT_TRUE(holds(quick, values[k]) && overlap(precise, values[k]));
        }
      }
    }
  }
}

TEST_P(EveryFunction, HasItsFirstThreeDerivatives) {
  const Term h(whole_power(2, -60));
  Term g = make(f, variable(0));
  for (int order = 1; order <= 3 && derivative(g, 0)->op != Op::kUndefined; ++order) {
    for (const double x : {-3.3, -0.3, 0.4, 0.9, 1.2, 2.5, 7.0}) {
      const Term at{Rational(x)};
      if (truth(x).is_indeterminate()) continue;
      const Term quotient = (at_point(g, {at + h}) - at_point(g, {at - h})) / (2 * h);
      const Term slope = at_point(derivative(g, 0), {at});
      EXPECT_LT(abs(interval_of(quotient - slope)).upper_double(), 1e-25) << order << " at " << x;
      const Span around = Encloser({Span(x, x + 0.05)})(derivative(g, 0));
      EXPECT_TRUE(holds(around, interval_of(slope))) << order << " at " << x;
    }
    g = derivative(g, 0);
  }
  const bool jumps = f.name == "floor" || f.name == "factorial";
  EXPECT_EQ(derivative(make(f, variable(0)), 0)->op == Op::kUndefined, jumps);
}

TEST_P(EveryFunction, TendsWhereItsRecordSays) {
  for (const int side : {-1, 1}) {
    const Tendency limit = f.at_ends({{}, side});
    const Interval near = truth(side * 1e3);
    const Interval far = truth(side * 1e6);
    if (!limit.is_known() || far.is_indeterminate()) continue;
    if (limit.value) {
      EXPECT_LT(abs(far - interval_of(limit.value)).upper_double(), 1e-5) << side;
    } else {
      EXPECT_EQ(less(limit.infinity * near + 1, limit.infinity * far), Truth::kTrue) << side;
    }
  }
  for (const double x : points()) {
    const Tendency limit = f.at_ends({Term(Rational(x))});
    EXPECT_EQ(limit.is_known(), limit.infinity != 0) << x;
    if (limit.infinity == 0) continue;
    EXPECT_EQ(less(100, limit.infinity * truth(Interval(x) + 1e-70)), Truth::kTrue) << x;
  }
}

TEST_P(EveryFunction, ObeysItsLaws) {
  for (const double x : points()) {
    const Term at{Rational(x)};
    if (truth(x).is_indeterminate()) continue;
    std::vector<std::pair<Term, Interval>> laws{{make(f, at), truth(x)}};
    if (f.expansion != nullptr) laws.emplace_back(f.expansion(at), truth(x));
    if (f.successor != nullptr && x > 0)
      laws.emplace_back(f.successor(at, make(f, at)), truth(Interval(x) + 1));
    for (const auto& [term, expected] : laws)
      EXPECT_TRUE(!interval_of(term).is_indeterminate() && overlap(interval_of(term), expected))
          << x;
  }
}

INSTANTIATE_TEST_SUITE_P(Functions, EveryFunction, testing::ValuesIn(all_functions()),
                         [](const auto& test) { return std::string(test.param->name); });

TEST(Functions, ABallBeyondMpfrsExponentsIsStillEnclosed) {
  const Interval tail = erfc(Interval(1e6));
  EXPECT_TRUE(tail.lower() == 0 && tail.upper() > 0);
  EXPECT_TRUE(ball_image(arb_gamma, Interval(1e12)).is_indeterminate());
  const Span huge = ball_image(arb_gamma, Span(1e12));
  EXPECT_TRUE(huge.low > 1e308 && huge.low < kInfinity && huge.high == kInfinity);
}

}  // namespace
}  // namespace lemmata::language
