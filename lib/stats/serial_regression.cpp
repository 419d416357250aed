#include "lemmata/stats/serial_regression.hpp"

#include "lemmata/numeric/linear_algebra.hpp"

namespace lemmata {
namespace {

/// Exact data leave residuals of rounding size or none; this keeps their logarithm finite.
constexpr double kLeastVariance = 1e-24;

/// Prais and Winsten's transform, which makes the errors independent.
Matrix<double> whitened(const Matrix<double>& columns, double rho) {
  const Index n = columns.rows();
  Matrix<double> result = columns;
  result.bottomRows(n - 1) -= rho * columns.topRows(n - 1);
  result.row(0) *= sqrt(1 - square(rho));
  return result;
}

}  // namespace

SerialRegression::SerialRegression(const Matrix<double>& design, const Vector<double>& y)
    : freedom_(static_cast<double>(design.rows() - design.cols())) {
  for (const double rho : {0.0, 0.25, 0.5, 0.7, 0.85, 0.999}) {
    const Matrix<double> x = whitened(design, rho);
    const Vector<double> target = whitened(y.array() - y.mean(), rho);
    const Matrix<double> gram = x.transpose().lazyProduct(x);
    const Matrix<double> unscaled = inverse(gram);
    const Vector<double> beta = unscaled.lazyProduct(x.transpose().lazyProduct(target).eval());
    const double variance =
        (target - x.lazyProduct(beta)).squaredNorm() / freedom_ + kLeastVariance;
    const double log_determinant = 2 * log(cholesky(gram).diagonal().prod());
    fits_.push_back({beta, variance * unscaled,
                     freedom_ * log(variance) + log_determinant - log(1 - square(rho))});
  }
}

const SerialRegression::Fit& SerialRegression::likeliest() const {
  return *std::ranges::min_element(fits_, {}, &Fit::deviance);
}

double SerialRegression::plain(Index coefficient) const {
  return fits_.front().coefficients(coefficient);
}

// At a fixed ρ, moving a coefficient by t standard errors adds ν·log(1 + t²/ν) to the deviance.
// The interval allows the deviance that Student's t would, less what each ρ has already spent.
Estimate SerialRegression::interval(Index coefficient, double error_level) const {
  const double t = student_interval(0, 1, freedom_, error_level).high;
  const Fit& best = likeliest();
  const double allowed = best.deviance + freedom_ * std::log1p(square(t) / freedom_);
  Estimate result =
      student_interval(best.coefficients(coefficient),
                       sqrt(best.covariance(coefficient, coefficient)), freedom_, error_level);
  for (const Fit& fit : fits_) {
    if (!(fit.deviance < allowed)) continue;
    const double radius = sqrt(fit.covariance(coefficient, coefficient) * freedom_ *
                               std::expm1((allowed - fit.deviance) / freedom_));
    result.low = min(result.low, fit.coefficients(coefficient) - radius);
    result.high = max(result.high, fit.coefficients(coefficient) + radius);
  }
  return result;
}

Contrast SerialRegression::contrast(const Vector<double>& weights) const {
  const Fit& best = likeliest();
  return {weights.dot(best.coefficients), weights.dot(best.covariance.lazyProduct(weights)),
          freedom_};
}

}  // namespace lemmata
