#include "lemmata/engine/search/choices.hpp"

#include <bit>

#include <gmock/gmock.h>

#include "lemmata/engine/search.hpp"

namespace lemmata::test {
namespace {

/// Of 1,000 draws, how many end in a 1 bit. It is 500 ± 16 if the mantissas are whole.
template <class Draw>
int odd_mantissas(Choices choices, const Draw& draw) {
  int odd = 0;
  for (int i = 0; i < 1000; ++i)
    odd += static_cast<int>(std::bit_cast<std::uint64_t>(draw(choices)) & 1);
  return odd;
}

const auto kAboutHalf = testing::AllOf(testing::Gt(400), testing::Lt(600));

TEST(Choices, EveryRealDrawHasAWholeMantissa) {
  const Choices any = Choices::drawn_from(Stream(1));
  EXPECT_THAT(odd_mantissas(any, [](Choices& c) { return c.real(0, 1); }), kAboutHalf);
  EXPECT_THAT(odd_mantissas(any, [](Choices& c) { return c.real(-1e308, 1e308); }), kAboutHalf);
  EXPECT_THAT(odd_mantissas(any, [](Choices& c) { return c.centred(1024); }), kAboutHalf);
  EXPECT_THAT(odd_mantissas(any, [](Choices& c) { return c.magnitude(1e-9, 8); }), kAboutHalf);
  EXPECT_THAT(odd_mantissas(any, [](Choices& c) { return c.fraction(20); }), kAboutHalf);
}

TEST(Choices, SoHasASmallValueOfAWideRange) {
  const auto just_above = [](std::uint64_t start) {
    return Choices([start, stream = Stream(1)]() mutable { return start + (stream.word() >> 28); });
  };
  EXPECT_THAT(odd_mantissas(just_above(0), [](Choices& c) { return c.real(0, 0x1p40); }),
              kAboutHalf);
  EXPECT_THAT(odd_mantissas(just_above(std::uint64_t{1} << 63),
                            [](Choices& c) { return c.real(-0x1p40, 0x1p40); }),
              kAboutHalf);
}

TEST(Choices, TheUpperEndIsNeverDrawn) {
  Choices choices([stream = Stream(1)]() mutable { return stream.word() | 0xffffffff00000000; });
  for (int i = 0; i < 1000; ++i) {
    EXPECT_LT(choices.real(1e9, 1e9 + 1), 1e9 + 1);
    EXPECT_LT(choices.magnitude(1e9, 1e9 + 1), 1e9 + 1);
    EXPECT_EQ(choices.real(3, 3), 3);
  }
}

TEST(Choices, AShrunkWordGivesAShortNumber) {
  constexpr std::uint64_t kHalf = std::uint64_t{1} << 63;
  Choices choices = Choices::replaying({kHalf, kHalf, 0});
  EXPECT_EQ(choices.real(-1, 4), 1.5);
  const double root = choices.magnitude(1, 2);
  EXPECT_EQ(root, static_cast<float>(root));
  EXPECT_EQ(choices.real(0.1, 4), 0.1);
}

TEST(Choices, APlainSumDoesNotPassAsKahans) {
  const auto terms = [](Choices& choices) -> Case {
    Vector<double> x(16);
    for (double& term : x) term = choices.real(0, 1);
    return {{"x", x}};
  };
  const auto same_sum = []<class T>(Trial<T>& trial) {
    double plain = 0;
    double kahan = 0;
    double lost = 0;
    const Trial<double> in_double(trial.inputs());
    for (const double term : in_double.vector("x")) {
      plain += term;
      const double sum = kahan + (term - lost);
      lost = (sum - kahan) - (term - lost);
      kahan = sum;
    }
    trial.at_most("the gap", T(std::abs(plain - kahan)), T(0), {0, 0});
  };
  const Check check = search({.generate = terms, .statement = same_sum});
  const Outcome outcome = check.run({Effort::kQuick, Stream(1)});
  ASSERT_EQ(outcome.verdict, Verdict::kRefuted);
  EXPECT_GE(std::ranges::count(outcome.witness.at(0).rows.at(0), "0"), 8) << "It is not shrunk.";
}

}  // namespace
}  // namespace lemmata::test
