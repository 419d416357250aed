#pragma once

#include <span>

#include "lemmata/numeric/random.hpp"
#include "lemmata/stats/estimate.hpp"

namespace lemmata {

/// The mean of what is left when the ⌊n/4⌋ least and greatest runs are dropped. There is a run.
double interquartile_mean(std::span<const double> runs);

/// What resampling the runs says of a statistic. With few runs both forms are approximate.
struct Bootstrap {
  Estimate estimate;  ///< With the 95% percentile interval.
  double standard_error;
  double degrees_of_freedom;  ///< One less than the runs that an interquartile mean keeps.

  /// Student's interval on the standard error, for levels that no percentile of few runs reaches.
  [[nodiscard]] Estimate at_level(double error_level) const {
    return student_interval(estimate.value, standard_error, degrees_of_freedom, error_level);
  }
};

/// Of the interquartile mean of at least two runs.
Bootstrap bootstrap_iqm(std::span<const double> runs, Stream stream);

/// Of the interquartile mean of `a` less that of `b`. Runs of one number share a seed, and are
/// resampled together.
Bootstrap bootstrap_iqm_difference(std::span<const double> a, std::span<const double> b,
                                   Stream stream);

}  // namespace lemmata
