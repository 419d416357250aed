#include "lemmata/certify/tabulated.hpp"

#include <gtest/gtest.h>

#include "lemmata/numeric/random.hpp"
#include "lemmata/numeric/real.hpp"

namespace lemmata::test {
namespace {

struct Function {
  const char* name;
  MpfrFunction function;
  MpfrFunction inverse;
  double low;  // Ordinary arguments lie between these.
  double high;
};

class Tabulated : public testing::TestWithParam<Function> {
 protected:
  /// Whether there is an answer. Any answer must be MPFR's.
  static bool answers(double x) {
    const std::optional<Span> value = tabulated_value(GetParam().function, x);
    if (!value) return false;
    EXPECT_EQ(value->low, rounded(GetParam().function, x, MPFR_RNDD)) << std::hexfloat << x;
    EXPECT_EQ(value->high, rounded(GetParam().function, x, MPFR_RNDU)) << std::hexfloat << x;
    return true;
  }

  static void try_around(double x) {
    for (const double towards : {-kInfinity, x, kInfinity}) answers(std::nextafter(x, towards));
  }

  static double rounded(MpfrFunction function, double x, mpfr_rnd_t way) {
    Real y = x;
    function(y.backend().data(), y.backend().data(), way);
    return mpfr_get_d(y.backend().data(), way);
  }

 private:
  Precision precision_{64};
};

TEST_P(Tabulated, NearlyAlwaysAnswersAndAsMpfrDoes) {
  constexpr int kCases = 20'000;
  Stream stream(1);
  int answered = 0;
  for (int i = 0; i < kCases; ++i) {
    answered += answers(stream.uniform(GetParam().low, GetParam().high)) ? 1 : 0;
  }
  EXPECT_GT(answered, 0.98 * kCases);
}

TEST_P(Tabulated, IsRightAtEveryScaleAndWherePiecesMeet) {
  Stream stream(2);
  for (int exponent = -1074; exponent <= 1023; ++exponent) {
    for (const double sign : {-1, 1}) {
      try_around(std::ldexp(sign, exponent));
      answers(std::ldexp(sign * stream.uniform(1, 2), exponent));
      if (exponent < 0 && exponent > -60)
        answers(1 + std::ldexp(sign * stream.uniform(), exponent));
    }
  }
  for (int k = -1024; k <= 1024; ++k) try_around(k / 256.0);
  for (int k = -4000; k <= 4000; k += 3) {
    try_around(k * pi<double>() / 4);
    try_around(k * std::numbers::ln2 / 2);
  }
  for (const double x : {0.0, kInfinity, -kInfinity, std::nan("")}) EXPECT_FALSE(answers(x));
}

// Here the value is often within a tiny fraction of an ulp of a double, as it is for exp(2^−30).
TEST_P(Tabulated, IsRightWhereTheValueIsNearlyADouble) {
  const double level = rounded(GetParam().function, GetParam().low > 0 ? 1 : 0, MPFR_RNDN);
  for (int exponent = -56; exponent < 0; ++exponent) {
    for (int k = -15; k <= 15; k += 2) {
      try_around(rounded(GetParam().inverse, level + std::ldexp(k, exponent), MPFR_RNDN));
    }
  }
}

int inverse_erf_near_zero(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t way) {
  return mpfr_mul_d(y, x, 0.5 / std::numbers::inv_sqrtpi, way);
}

int inverse_erfc_near_one(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t way) {
  mpfr_ui_sub(y, 1, x, way);
  return inverse_erf_near_zero(y, y, way);
}

INSTANTIATE_TEST_SUITE_P(Functions, Tabulated,
                         testing::Values(Function{"exp", mpfr_exp, mpfr_log, -700, 700},
                                         Function{"log", mpfr_log, mpfr_exp, 0.01, 4},
                                         Function{"sin", mpfr_sin, mpfr_asin, -3000, 3000},
                                         Function{"cos", mpfr_cos, mpfr_acos, -10, 10},
                                         Function{"atan", mpfr_atan, mpfr_tan, -6, 6},
                                         Function{"erf", mpfr_erf, inverse_erf_near_zero, -2, 2},
                                         Function{"erfc", mpfr_erfc, inverse_erfc_near_one, -2, 2}),
                         [](const auto& entry) { return entry.param.name; });

}  // namespace
}  // namespace lemmata::test
