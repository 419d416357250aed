#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace lemmata {

/// Two changes of slope are the fewest that can show a bend fading.
inline constexpr std::size_t kLeastPointsOfASlope = 4;

/// A measurement y at t = log x, or at t = −log x if the limit is x → 0.
struct RunPoint {
  double t;
  double y;
};

/// With t strictly rising. Not empty.
using RunCurve = std::vector<RunPoint>;

/// The logarithm of the mean over independent runs, and over each of up to 16 equal parts of the
/// range of t, so that a decade weighs the same however densely it was logged.
struct MeanCurve {
  std::vector<double> t;
  std::vector<double> log_y;
  /// Each run's first-order influence on log_y. For any weights w, Σ (w·influence)² over the runs
  /// estimates the variance of w·log_y.
  std::vector<std::vector<double>> influences;
  double first = 0;  ///< The range of t that was averaged, ends included.
  double last = 0;
  /// Where runs stall, as a count or a best value so far does between its jumps, how far the next
  /// jump of each would move log_y, to judge by their last few. Otherwise 0.
  double resolution = 0;
  /// The last t at which the mean is not positive. The curve starts after it.
  std::optional<double> not_positive_at;

  /// Whether it has kLeastPointsOfASlope points, and x varies by a factor of 4. Over less, any
  /// smooth curve looks like a power.
  [[nodiscard]] bool shows_a_slope() const;
  /// Of Σ weights[i]·log_y[i], from the spread of the runs; 0 for one run.
  [[nodiscard]] double standard_error(std::span<const double> weights) const;
};

/// It starts once most runs have started, and ends before most have ended. Runs are interpolated to
/// the t of one of them. Each step of the mean is taken over the runs that span that step, so a run
/// that starts late or ends early makes no jump. One that spans no step has no influence entry.
MeanCurve mean_curve(std::span<const RunCurve> runs);

}  // namespace lemmata
