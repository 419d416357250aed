#pragma once

#include "lemmata/data/measurements.hpp"
#include "lemmata/stats/mean_curve.hpp"

namespace lemmata::data {

/// A group's runs as the model takes them, and an account of every row that it does not take.
struct PreparedRuns {
  MeanCurve mean;                      ///< Of y / |log x|^Q.
  std::optional<MeanCurve> undivided;  ///< Of y, if Q is not 0.
  bool toward_zero = false;

  std::int64_t points = 0;
  std::int64_t empty_cells = 0;
  std::int64_t outside_window = 0;
  std::int64_t leading_zeros = 0;
  std::int64_t unshared = 0;    ///< Points beyond the range of x that most runs share.
  std::int64_t repeats = 0;     ///< Points at the x of the one before, and averaged with it.
  std::int64_t short_runs = 0;  ///< Left out, for having too few points to give a slope.

  /// The x at a t of the mean.
  [[nodiscard]] double x_at(double t) const;
};

/// Sorts, sums, cuts to the window and averages. Throws BadInput, naming the line, at a value that
/// has no logarithm, an x that comes back, or a gap in a sum; and if the limit is ambiguous.
PreparedRuns prepare(MeasuredGroup group, const RateOptions& options);

}  // namespace lemmata::data
