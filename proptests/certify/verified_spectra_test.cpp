#include "lemmata/certify/verified_spectra.hpp"

#include "lemmata/certify/linear_algebra.hpp"
#include "lemmata/engine/search/generators.hpp"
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

/// A dense matrix with these real parts of its eigenvalues, exactly: a block triangular one, after
/// similarities that add one row to another. Its entries are dyadic, and short.
Matrix<double> with_real_parts(const std::vector<double>& parts, Choices& choices) {
  const auto n = static_cast<Index>(parts.size());
  const auto small = [&choices] { return static_cast<double>(choices.integer(-2, 2)); };
  Matrix<double> a = Matrix<double>::Zero(n, n);
  for (Index i = 0; i < n; ++i) {
    a(i, i) = parts[i];
    for (Index j = i + 1; j < n; ++j) a(i, j) = small();
    if (i % 2 == 1 && parts[i] == parts[i - 1]) a(i, i - 1) = -a(i - 1, i);
  }
  for (Index i = 1; i < n; ++i) {
    const double factor = small() / 2;
    a.row(i) += factor * a.row(i - 1);
    a.col(i - 1) -= factor * a.col(i);
  }
  return a;
}

Truth stability(const Matrix<double>& a, double error = 0) {
  return verified_positive_stable(a, error, true, [] {});
}

TEST(VerifiedSpectra, PlaceNoEigenvalueOnTheWrongSideOfTheAxis) {
  for_all(2000, [](Choices& choices) {
    std::vector<double> parts(choices.integer(1, 6));
    for (double& part : parts) part = choices.one_of({2.0, 1.0, 1.0, 0x1p-24, 0.0, -0x1p-24, -1.0});
    const double least = std::ranges::min(parts);
    const Truth found =
        stability(with_real_parts(parts, choices) * choices.one_of({1.0, 0x1p900, 0x1p-900}));
    if (std::ranges::all_of(parts, [](double part) { return std::abs(part) >= 1; })) {
      EXPECT_NE(found, Truth::kUnknown);
    }
    EXPECT_TRUE(found != Truth::kTrue || least > 0);
    EXPECT_TRUE(found != Truth::kFalse || least < 0);
  });
}

TEST(VerifiedSpectra, StabilityHoldsOverTheWholeEnclosure) {
  // Adding 1/100 below the diagonal makes either singular.
  const Matrix<double> stable{{1, 100}, {0, 1}};
  const Matrix<double> unstable{{2, 200}, {0, -1}};
  EXPECT_EQ(stability(stable, 1e-5), Truth::kTrue);
  EXPECT_EQ(stability(stable, 0.0101), Truth::kUnknown);
  EXPECT_EQ(stability(unstable, 1e-5), Truth::kFalse);
  EXPECT_EQ(stability(unstable, 0.0101), Truth::kUnknown);
  EXPECT_EQ(verified_positive_stable(stable, 0, false, [] {}), Truth::kUnknown);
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
