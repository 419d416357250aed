#include "lemmata/certify/linear_algebra.hpp"

#include "support/matrices.hpp"
#include "support/property.hpp"

namespace lemmata::test {
namespace {

testing::AssertionResult encloses(const Interval& x, const Real& value, const Real& width) {
  if (x.lower() <= value && value <= x.upper() && x.upper() - x.lower() <= width) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << '[' << x.lower() << ", " << x.upper() << "] for " << value;
}

/// Ascending, with repeats and zeros, over up to 30 decades.
Vector<double> spectrum(Choices& choices, int n, double scale) {
  Vector<double> values(n);
  for (double& value : values)
    value = scale * choices.one_of({0.0, 1.0, choices.magnitude(1e-30, 1)});
  std::ranges::sort(values);
  return values;
}

// Reflections in interval arithmetic enclose exactly orthogonal matrices, so the spectrum is known.
TEST(CertifiedSpectra, EncloseAKnownSpectrumTightly) {
  for_all(60, [](Choices& choices) {
    const int n = choices.integer(1, 7);
    const double scale = choices.one_of({1.0, 1e-200, 1e200});
    const Vector<double> values = spectrum(choices, n, scale);
    const Real width = Real(scale) * 4096 * n * n * unit_roundoff<Real>();
    Stream stream = choices.stream();
    const Matrix<Interval> q = reflection<Interval>(n, stream);
    const Matrix<Interval> d = values.cast<Interval>().asDiagonal();

    const Vector<Interval> negated = eigenvalues<Interval>(-q * d * q.transpose());
    for (int k = 0; k < n; ++k) EXPECT_TRUE(encloses(negated(k), -values(n - 1 - k), width));

    const Matrix<Interval> tall = reflection<Interval>(n + 2, stream).leftCols(n) * d * q;
    for (const Matrix<Interval>& a : {tall, Matrix<Interval>(tall.transpose())}) {
      EXPECT_TRUE(encloses(sigma_min(a), values(0), width));
      EXPECT_TRUE(encloses(sigma_max(a), values(n - 1), width));
    }
  });
}

TEST(CertifiedSpectra, HoldForEveryMatrixOfAWideEnclosure) {
  for_all(60, [](Choices& choices) {
    const int n = choices.integer(1, 5);
    Stream stream = choices.stream();
    const Matrix<double> centre = uniform_matrix(n, n, stream);
    const Matrix<Interval> box =
        centre.cast<Interval>().array() + hull(Interval(-0.125), Interval(0.125));
    const Matrix<Real> member =
        centre.cast<Real>() +
        uniform_matrix(n, n, stream).array().round().matrix().cast<Real>() / 8;
    const Real width = Real(n) / 2;
    EXPECT_TRUE(encloses(lambda_min(box), lambda_min(member), n * width));
    EXPECT_TRUE(encloses(lambda_max(box), lambda_max(member), n * width));
    EXPECT_TRUE(encloses(sigma_min(box), sigma_min(member), width));
    EXPECT_TRUE(encloses(sigma_max(box), sigma_max(member), width));
  });
}

TEST(CertifiedSolve, EnclosesTheInverseOfAHilbertMatrix) {
  const Matrix<Interval> hilbert = Matrix<Interval>::NullaryExpr(
      6, 6, [](Index i, Index j) { return Interval(1) / (i + j + 1); });
  const Matrix<Interval> result = inverse(hilbert);
  EXPECT_TRUE(encloses(result(0, 0), 36, 1e-60));
  EXPECT_TRUE(encloses(result(5, 5), 698544, 1e-55));
}

TEST(CertifiedSolve, IsIndeterminateForASingularMatrix) {
  const Matrix<Interval> singular = Matrix<double>{{1, 2}, {3, 6}}.cast<Interval>();
  EXPECT_TRUE(inverse(singular)(0, 0).is_indeterminate());
  const Matrix<Interval> unknown = Matrix<Interval>::Constant(2, 2, Interval::indeterminate());
  EXPECT_TRUE(lambda_min(unknown).is_indeterminate());
  EXPECT_TRUE(sigma_max(unknown).is_indeterminate());
}

}  // namespace
}  // namespace lemmata::test
