#include "lemmata/numeric/linear_algebra.hpp"

#include "lemmata/numeric/fast_lu.hpp"
#include "lemmata/numeric/product.hpp"
#include "lemmata/numeric/real.hpp"
#include "support/matrices.hpp"
#include "support/property.hpp"
#include "support/vector_targets.hpp"

namespace lemmata::test {
namespace {

TEST(Product, MatchesEigenAtEveryEdgeOfATile) {
  on_every_vector_target([] {
    for_all(40, [](Choices& choices) {
      const auto size = [&] { return choices.integer(0, choices.chance(0.2) ? 300 : 30); };
      const int rows = size();
      const int depth = size();
      Stream stream = choices.stream();
      const Matrix<double> a = uniform_matrix(rows, depth, stream);
      const Matrix<double> b = uniform_matrix(depth, size(), stream);
      EXPECT_TRUE(near(product(a, b), a * b, 2 * kU * depth * (depth + 2)));
    });
  });
}

TEST(FastLu, SolvesWithASmallResidual) {
  on_every_vector_target([] {
    for_all(20, [](Choices& choices) {
      const int n = choices.integer(1, 220);
      Stream stream = choices.stream();
      const Matrix<double> a = uniform_matrix(n, n, stream);
      for (const int columns : {1, choices.integer(2, 20)}) {
        const Matrix<double> b = uniform_matrix(n, columns, stream);
        const Matrix<double> x = FastLu(a).solve(b);
        EXPECT_TRUE(near(a * x, b, 8 * kU * n * x.cwiseAbs().colwise().sum().maxCoeff()));
      }
    });
  });
}

/// A dense matrix with these singular values.
Matrix<double> with_singular_values(const Vector<double>& values, Stream& stream) {
  const Index n = values.size();
  return product<double>(reflection<double>(n, stream) * values.asDiagonal(),
                         reflection<double>(n, stream));
}

TEST(SigmaMin, FindsTheLeastOfAKnownSpectrumAtAnyScale) {
  on_every_vector_target([] {
    for_all(20, [](Choices& choices) {
      const int n = choices.integer(1, 150);
      const double scale = choices.one_of({1.0, 1e-200, 1e200});
      const double spread = choices.one_of({1e-6, 1.0, 1e8});
      Stream stream = choices.stream();
      const Vector<double> values =
          scale * (1 + spread * uniform_matrix(n, 1, stream).array().abs());
      EXPECT_NEAR(sigma_min(with_singular_values(values, stream)), values.minCoeff(),
                  16 * kU * n * values.maxCoeff());
    });
  });
}

TEST(SigmaMin, SeparatesTheLeastOfACrowdedSpectrumAtSize1025) {
  Stream stream(5);
  const Vector<double> values = Vector<double>::LinSpaced(1025, 1, 3);
  EXPECT_NEAR(sigma_min(with_singular_values(values, stream)), 1, 16 * kU * 1025 * 3);
}

TEST(SigmaMin, IsZeroForASingularMatrixAndNanForANan) {
  for (const Index n : {3, 40}) {
    Stream stream(n);
    Matrix<double> a = uniform_matrix(n, n, stream);
    a.col(1).setZero();
    EXPECT_LE(sigma_min(a), kU * static_cast<double>(n));
    for (const auto& [row, col] : {std::pair<Index, Index>(0, n - 1), {n - 1, 0}}) {
      Matrix<double> spoilt = uniform_matrix(n, n, stream);
      spoilt(row, col) = std::nan("");
      EXPECT_TRUE(std::isnan(sigma_min(spoilt)));
    }
  }
  EXPECT_TRUE(std::isnan(lambda_min<double>(Matrix<double>::Constant(2, 2, std::nan("")))));
}

TEST(Reference, SpectraAndSolvesHaveTheWorkingPrecision) {
  for (const int bits : {128, 256, 512}) {
    const Precision precision(bits);
    const double tolerance = std::ldexp(64, -bits);
    const Matrix<Real> a = Matrix<double>{{2, 1}, {1, 1}}.cast<Real>();
    const Real least = (3 - sqrt(Real(5))) / 2;
    EXPECT_LT(abs(lambda_min(a) - least), tolerance);
    EXPECT_LT(abs(sigma_min(a) - least), tolerance);
    EXPECT_LT(abs(sigma_max(a) - 1 / least), tolerance);
    EXPECT_TRUE(near(inverse<Real>(3 * a) * 3 * a, Matrix<Real>::Identity(2, 2), tolerance));
    EXPECT_TRUE(near(cholesky(a) * cholesky(a).transpose(), a, tolerance));
  }
}

TEST(Reference, SigmaMinOfALargeMatrixHasTheWorkingPrecisionAtAnyCondition) {
  constexpr Index kSize = 15;
  for (const int bits : {128, 512}) {
    const Precision precision(bits);
    Stream stream(bits);
    for (const double least : {0.5, std::ldexp(1, -bits / 2), std::ldexp(1, 20 - bits), 0.0}) {
      Vector<Real> values = Vector<Real>::Ones(kSize);
      values(3) = least;
      const Real found = sigma_min(product<Real>(
          reflection<Real>(kSize, stream) * values.asDiagonal(), reflection<Real>(kSize, stream)));
      EXPECT_LT(abs(found - least), std::ldexp(16 * kSize, -bits));
      EXPECT_EQ(found.precision(), Real().precision());
    }
  }
}

}  // namespace
}  // namespace lemmata::test
