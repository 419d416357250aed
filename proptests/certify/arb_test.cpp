// Our spectra and solves beside those of Arb, which shares no algorithm with them.

#include <gtest/gtest.h>

#include "lemmata/certify/linear_algebra.hpp"
#include "lemmata/certify/verified_spectra.hpp"
#include "lemmata/numeric/precision.hpp"
#include "support/matrices.hpp"

// FLINT's macros would break the headers above.
#include <acb_mat.h>

namespace lemmata::test {
namespace {

constexpr int kArbBits = 1024;

/// Owns a matrix of complex balls.
struct Balls {
  acb_mat_t entries;

  Balls(Index rows, Index cols) { acb_mat_init(entries, rows, cols); }
  explicit Balls(const Matrix<double>& a) : Balls(a.rows(), a.cols()) {
    for (Index k = 0; k < a.size(); ++k) acb_set_d(at(k % a.rows(), k / a.rows()), a(k));
  }
  ~Balls() { acb_mat_clear(entries); }
  Balls(const Balls&) = delete;
  Balls& operator=(const Balls&) = delete;

  acb_ptr at(Index i, Index j) { return acb_mat_entry(entries, i, j); }
};

Interval real_part(acb_srcptr z) {
  const Precision precision(kArbBits);
  Real low;
  Real high;
  arb_get_interval_mpfr(low.backend().data(), high.backend().data(), acb_realref(z));
  return hull(Interval(low), Interval(high));
}

/// Ascending, for a matrix whose eigenvalues are real.
std::vector<Interval> arb_eigenvalues(const Balls& a) {
  const Index n = acb_mat_nrows(a.entries);
  Balls guesses(1, n);
  Balls vectors(n, n);
  Balls values(1, n);
  acb_mat_approx_eig_qr(guesses.at(0, 0), nullptr, vectors.entries, a.entries, nullptr, 0,
                        kArbBits);
  EXPECT_TRUE(acb_mat_eig_multiple(values.at(0, 0), a.entries, guesses.at(0, 0), vectors.entries,
                                   kArbBits));
  std::vector<Interval> sorted(n);
  for (Index k = 0; k < n; ++k) sorted[k] = real_part(values.at(0, k));
  std::ranges::sort(sorted, {}, &Interval::lower);
  return sorted;
}

std::vector<Interval> arb_singular_values(const Matrix<double>& a) {
  Balls gram(a.cols(), a.cols());
  acb_mat_mul(gram.entries, Balls(Matrix<double>(a.transpose())).entries, Balls(a).entries,
              kArbBits);
  std::vector<Interval> values = arb_eigenvalues(gram);
  const Precision precision(kArbBits);
  for (Interval& value : values) value = sqrt(value);
  return values;
}

/// Ours overlaps Arb's, which is far narrower, and is no wider than `allowed`.
void expect_agreement(const Interval& ours, const Interval& arb, const Interval& allowed) {
  const Precision precision(kArbBits);
  ASSERT_FALSE(ours.is_indeterminate() || arb.is_indeterminate());
  const auto width = [](const Interval& x) { return Interval(x.upper()) - Interval(x.lower()); };
  EXPECT_TRUE(ours.lower() <= arb.upper() && arb.lower() <= ours.upper());
  EXPECT_EQ(less(width(arb), allowed * 1e-20), Truth::kTrue);
  EXPECT_LE((width(ours) / allowed).upper_double(), 1);
}

/// Rounding a dense matrix to doubles caps its condition number near 10¹⁷. Grading the rows and
/// columns of a well-conditioned one reaches any.
Matrix<double> sample(Index n, double condition, bool graded, bool symmetric, Stream& stream) {
  Vector<double> steps = Vector<double>::LinSpaced(n, 0, -std::log(condition)).array().exp();
  const Vector<double> grades =
      graded ? Vector<double>(steps.cwiseSqrt()) : Vector<double>::Ones(n);
  if (graded) steps = uniform_matrix(n, 1, stream).array() / 4 + 1;
  for (double& step : steps) step *= stream.uniform(0, 1) < 0.2 ? -1 : 1;
  const Matrix<double> left = reflection<double>(n, stream) * reflection<double>(n, stream);
  const Matrix<double> right = symmetric ? left : reflection<double>(n, stream);
  const Matrix<double> middle = left * steps.asDiagonal() * right.transpose();
  const Matrix<double> a = grades.asDiagonal() * middle * grades.asDiagonal();
  return symmetric ? Matrix<double>(a.selfadjointView<Eigen::Lower>()) : a;
}

void for_each_matrix(bool symmetric, const std::function<void(const Matrix<double>&)>& body) {
  const Precision precision(kDefaultBits);
  Stream stream(1);
  for (const double condition : {1e1, 1e5, 1e10, 1e15, 1e20, 1e30}) {
    for (const double scale : {1e-200, 1e-100, 1.0, 1e100, 1e200}) {
      for (const Index n : {2, 5, 9}) {
        for (const bool graded : {false, true}) {
          if (!graded && condition > 1e15) continue;
          SCOPED_TRACE(testing::Message() << "n " << n << ", condition " << condition << ", scale "
                                          << scale << ", graded " << graded);
          body(sample(n, condition, graded, symmetric, stream) * scale);
        }
      }
    }
  }
}

/// n²·2^(−bits)·‖A‖, with a little room.
Interval promised_width(const Matrix<double>& a, int bits) {
  return frobenius_norm<Interval>(a.cast<Interval>()) * Interval(32 * a.size()) *
         std::ldexp(1.0, -bits);
}

constexpr double kRelativeWidth = 1e-10;

TEST(Arb, EigenvaluesOverlapAndAreTight) {
  for_each_matrix(true, [](const Matrix<double>& a) {
    const std::vector<Interval> arb = arb_eigenvalues(Balls(a));
    const Vector<Interval> ours = eigenvalues<Interval>(a.cast<Interval>());
    for (Index k = 0; k < a.rows(); ++k)
      expect_agreement(ours(k), arb[k], promised_width(a, kDefaultBits));
    expect_agreement(verified_lambda_min(a), arb[0], promised_width(a, 53));
    expect_agreement(narrow_lambda_min(a, kRelativeWidth), arb[0], abs(arb[0]) * kRelativeWidth);
  });
}

TEST(Arb, SingularValuesOverlapAndAreTight) {
  for_each_matrix(false, [](const Matrix<double>& a) {
    const std::vector<Interval> arb = arb_singular_values(a);
    const Vector<Interval> ours = singular_values<Interval>(a.cast<Interval>()).reverse();
    for (Index k = 0; k < a.rows(); ++k)
      expect_agreement(ours(k), arb[k], promised_width(a, kDefaultBits));
    expect_agreement(verified_sigma_min(a), arb[0], promised_width(a, 53));
    expect_agreement(narrow_sigma_min(a, kRelativeWidth), arb[0], arb[0] * kRelativeWidth);
  });
}

TEST(Arb, SolutionsOverlapAndAreTight) {
  for_each_matrix(false, [](const Matrix<double>& a) {
    const Matrix<double> b = Matrix<double>::Ones(a.rows(), 1);
    Balls arb(a.rows(), 1);
    ASSERT_NE(acb_mat_solve(arb.entries, Balls(a).entries, Balls(b).entries, kArbBits), 0);
    const Matrix<Interval> ours = solve<Interval>(a.cast<Interval>(), b.cast<Interval>());
    for (Index k = 0; k < a.rows(); ++k) {
      const Interval exact = real_part(arb.at(k, 0));
      expect_agreement(ours(k), exact, abs(exact) * 1e-40);
    }
  });
}

}  // namespace
}  // namespace lemmata::test
