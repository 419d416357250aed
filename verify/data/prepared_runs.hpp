#pragma once

#include "lemmata/data/measurements.hpp"
#include "lemmata/stats/log_curve.hpp"

namespace lemmata::data {

/// A group's runs as the fit takes them, and an account of every row that it does not take.
struct PreparedRuns {
  /// Binned points direction·(log x, log(y / |log x|^Q)). Mirroring both keeps the slope.
  std::vector<LogCurve> curves;
  std::vector<std::string> labels;
  double direction = 1;  ///< −1 if the limit is x → 0.

  std::int64_t points = 0;
  std::int64_t empty_cells = 0;
  std::int64_t outside_window = 0;
  std::int64_t leading_zeros = 0;
  std::int64_t repeats = 0;     ///< Points at the x of the one before; they share its bin.
  std::int64_t short_runs = 0;  ///< Left out, for having too few points to give a slope.
};

/// Sorts, sums, cuts to the window and takes logarithms. Throws BadInput, naming the line, at a
/// value that has no logarithm, an x that comes back, or a gap in a sum.
PreparedRuns prepare(MeasuredGroup group, const RateOptions& options);

}  // namespace lemmata::data
