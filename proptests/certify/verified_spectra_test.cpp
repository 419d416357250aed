#include "lemmata/certify/verified_spectra.hpp"

#include "lemmata/certify/linear_algebra.hpp"
#include "lemmata/engine/generators.hpp"
#include "support/matrices.hpp"
#include "support/property.hpp"
#include "support/vector_targets.hpp"

namespace lemmata::test {
namespace {

/// `fine` is hundreds of bits narrower, so it stands for the true value.
void expect_encloses(const Interval& enclosure, const Interval& fine) {
  ASSERT_FALSE(enclosure.is_indeterminate());
  EXPECT_LE(enclosure.lower(), fine.upper());
  EXPECT_GE(enclosure.upper(), fine.lower());
}

double relative_width(const Interval& x) { return x.upper_double() / x.lower_double() - 1; }

Matrix<double> with_spectrum(Index n, double least, bool symmetric, Stream& stream) {
  const Vector<double> values = Vector<double>::LinSpaced(n, least, 1);
  const Matrix<double> left = reflection<double>(n, stream);
  return left * values.asDiagonal() * (symmetric ? left : reflection<double>(n, stream));
}

TEST(VerifiedSpectra, EncloseTheMultiprecisionValueAtAnyScale) {
  on_every_vector_target([] {
    const Precision precision(256);
    for_all(400, [](Choices& choices) {
      const Index n = choices.integer(1, 7);
      Matrix<double> a = any_matrix(choices, n, n);
      if (choices.chance(0.5)) a = a * a.transpose();
      a *= choices.one_of({1.0, 1e-3, 1e300, 1e-300, 1e-318});
      const Matrix<Interval> exact = a.cast<Interval>();
      expect_encloses(verified_lambda_min(a), lambda_min(exact));
      expect_encloses(verified_sigma_min(a), sigma_min(exact));
    });
  });
}

TEST(VerifiedSpectra, StayRightAsTheMatrixNearsSingular) {
  on_every_vector_target([] {
    const Precision precision(256);
    Stream stream(1);
    for (const double least : {1e-4, 1e-8, 1e-12, 1e-14, 1e-15, 1e-17, 0.0}) {
      const Matrix<double> symmetric = with_spectrum(26, least, true, stream);
      const Matrix<double> general = with_spectrum(26, least, false, stream);
      expect_encloses(verified_lambda_min(symmetric),
                      lambda_min<Interval>(symmetric.cast<Interval>()));
      expect_encloses(verified_sigma_min(general), sigma_min<Interval>(general.cast<Interval>()));
      if (least >= 1e-8) {
        EXPECT_LT(relative_width(verified_sigma_min(general)), 1e-13 / least);
      }
    }
  });
}

TEST(VerifiedSpectra, AreNarrowWhenWellConditioned) {
  const Precision precision(256);
  Stream stream(1);
  for (const Index n : {50, 200, 300}) {
    const Interval lambda = verified_lambda_min(with_spectrum(n, 0.5, true, stream));
    const Interval sigma = verified_sigma_min(with_spectrum(n, 0.5, false, stream));
    for (const Interval& value : {lambda, sigma}) {
      EXPECT_NEAR(value.lower_double(), 0.5, 1e-10);
      EXPECT_LT(relative_width(value), 1e-10);
    }
  }
}

TEST(VerifiedSpectra, AnEntryThatIsNotFiniteIsIndeterminate) {
  const Matrix<double> a = Matrix<double>::Constant(2, 2, NAN);
  EXPECT_TRUE(verified_lambda_min(a).is_indeterminate());
  EXPECT_TRUE(verified_sigma_min(a).is_indeterminate());
}

// The guess is nearly always good, so an enclosure that trusts it is nearly always right. But the
// check of A − sI = LLᵀ is itself rounded, by up to n·u·‖L‖², and a proof must leave that much
// room.
TEST(VerifiedSpectra, LeaveRoomForTheRoundingOfTheirOwnCheck) {
  constexpr int kSize = 100;
  const Vector<double> diagonal = Vector<double>::LinSpaced(kSize, 1, kSize);
  const double squared_norm_of_l = (diagonal.array() - 1).sum();
  EXPECT_LE(verified_lambda_min(diagonal.asDiagonal()).lower_double(),
            1 - kSize * unit_roundoff<double>() * squared_norm_of_l);
}

}  // namespace
}  // namespace lemmata::test
