#pragma once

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

/// Whether a few samples carry the variance: the kurtosis is over a two-hundredth of their number.
/// So it is taken to be if they all agree or their variance overflows. Needs two samples.
bool tails_look_heavy(std::span<const double> samples);

/// Student's interval, widened by half for skew; the whole line if the tails look heavy. It has no
/// guarantee, since a value too rare to be drawn may carry the mean.
Estimate cautious_mean_interval(std::span<const double> samples, double error_level);

}  // namespace lemmata
