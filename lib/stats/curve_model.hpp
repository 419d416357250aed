#pragma once

// The model of a curve on log–log axes: line + bend or ripple + noise. docs/rates.md describes it.
//
// The line is removed by looking only at the n − 2 changes of slope between n points. Every
// covariance here is of those changes, the latest first, and then of two unknowns: by how much the
// true slope of the last step exceeds the measured one, and by how much the slope ahead does.

#include <span>
#include <vector>

#include <Eigen/Core>

namespace lemmata {

/// One shape and size of the bend or the ripple. The covariance includes the noise.
struct BendHypothesis {
  Eigen::MatrixXd covariance;
  double log_prior;
};

/// One kind of noise, of unit size at the last point, with every bend beside it.
struct NoiseHypothesis {
  Eigen::MatrixXd covariance;
  std::vector<BendHypothesis> bends;
};

/// Maps the values at t to their changes of slope, the latest first, and then to their last slope.
Eigen::MatrixXd slope_changes(std::span<const double> t);

/// For t strictly rising, with four points or more. The priors of all the bends sum to 1.
std::vector<NoiseHypothesis> curve_hypotheses(std::span<const double> t, bool several_runs);

}  // namespace lemmata
