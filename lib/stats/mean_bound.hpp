#pragma once

#include <limits>
#include <span>

#include "lemmata/stats/estimate.hpp"

namespace lemmata {

/// A lower confidence bound on E max(Y, floor), from independent samples of Y or lower bounds on
/// them. It is wrong with probability at most `error_level`, for every law and every sample size.
/// The mean need not be finite. For an upper bound, negate the samples.
///
/// With Z = max(Y − floor, 0) and any s > 0, the product of (s + Zᵢ)/(s + E Z) has mean 1, so by
/// Markov's inequality s + E Z is at least δ^(1/n) times the geometric mean of s + Zᵢ. The shift s
/// is chosen among the powers of two, which share the error level. The bound is about
/// σ·√(2L/n) + L·E Z/n below the sample mean, for L near log(1/δ): that is Bernstein's rate, with
/// no upper end to the range. Without a finite floor it is −∞.
double lower_mean_bound(std::span<const double> samples, double floor, double error_level);

/// What the kurtosis κ of n samples says of their law. About n/κ of them carry the variance.
enum class Tails {
  kNone,     ///< They agree to nine digits.
  kLight,    ///< κ ≤ n/200.
  kUnclear,  ///< They are too few to tell.
  kHeavy,    ///< κ is over both n/200 and 3√n, or the variance overflows.
};

/// What independent samples say of their mean, from the strictest standard to the laxest. Only the
/// first has a guarantee, since a value too rare to be drawn may carry the mean.
struct MeanEstimate {
  SampleMean sample;
  Tails tails;
  double guaranteed_low;  ///< lower_mean_bound at half the error level; −∞ without a floor.
  Estimate cautious;      ///< Student's, widened by half for skew, if the tails are light.
  Estimate likely;        ///< Student's, unless the tails are heavy.
};

/// An interval that does not apply is the whole line. Needs two samples.
MeanEstimate estimate_mean(std::span<const double> samples, double error_level,
                           double floor = -std::numeric_limits<double>::infinity());

}  // namespace lemmata
