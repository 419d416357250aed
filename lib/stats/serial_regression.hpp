#pragma once

#include <vector>

#include "lemmata/numeric/matrix.hpp"
#include "lemmata/stats/estimate.hpp"

namespace lemmata {

/// A value with its variance, which was estimated with this many degrees of freedom.
struct Contrast {
  double value = 0;
  double variance = 0;
  double freedom = 0;
};

/// Least squares for y = Xβ + e, where e_i = ρ·e_(i−1) + noise and ρ is unknown: anywhere from 0,
/// as for independent points, to 1, as for a cumulative curve. ρ is judged by restricted
/// likelihood.
class SerialRegression {
 public:
  /// `design` has more rows than columns. Its first column is constant, and the coefficient of
  /// that one is relative to the mean of y.
  SerialRegression(const Matrix<double>& design, const Vector<double>& y);

  /// The ordinary least-squares value of a coefficient, whose expectation does not depend on ρ.
  [[nodiscard]] double plain(Index coefficient) const;

  /// The profile-likelihood interval of a coefficient: it covers every ρ that the data allow.
  [[nodiscard]] Estimate interval(Index coefficient, double error_level) const;

  /// weightsᵀβ at the likeliest ρ.
  [[nodiscard]] Contrast contrast(const Vector<double>& weights) const;

 private:
  struct Fit {
    Vector<double> coefficients;
    Matrix<double> covariance;
    double deviance;
  };

  [[nodiscard]] const Fit& likeliest() const;

  double freedom_;
  std::vector<Fit> fits_;
};

}  // namespace lemmata
