#pragma once

#include <cstddef>
#include <span>

namespace lemmata {

/// A point estimate with a confidence interval. It is no enclosure: it misses at its error level.
struct Estimate {
  double value;
  double low;
  double high;
};

/// Student's two-sided interval; the whole line if the value or its error is not finite.
Estimate student_interval(double value, double standard_error, double degrees_of_freedom,
                          double error_level);

/// The mean of independent runs.
struct SampleMean {
  double mean = 0;
  double standard_error = 0;
  std::size_t runs = 0;
};

/// Needs at least two runs.
SampleMean sample_mean(std::span<const double> runs);

/// Student's two-sided interval. The error level is exact for normal runs, and otherwise rests on
/// the central limit theorem.
Estimate mean_interval(const SampleMean& sample, double error_level);

/// The least-squares slope of log(mean) against log(x), for positive means of runs that are
/// independent within and between points. The interval comes from the spread of the runs, by the
/// delta method with Welch's degrees of freedom. It covers the slope of the true means over these
/// x, whether or not they lie on a line.
Estimate log_log_slope(std::span<const double> x, std::span<const SampleMean> means,
                       double error_level);

}  // namespace lemmata
