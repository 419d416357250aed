#include "lemmata/stats/estimate.hpp"

#include <numeric>
#include <stdexcept>

#include <boost/math/distributions/students_t.hpp>

#include "lemmata/numeric/scalar.hpp"

namespace lemmata {

Estimate student_interval(double value, double standard_error, double degrees_of_freedom,
                          double error_level) {
  if (!std::isfinite(value + standard_error)) {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    return {value, -kInfinity, kInfinity};
  }
  if (standard_error == 0) return {value, value, value};
  const boost::math::students_t law(degrees_of_freedom);
  const double radius = standard_error * quantile(complement(law, error_level / 2));
  return {value, value - radius, value + radius};
}

SampleMean sample_mean(std::span<const double> runs) {
  if (runs.size() < 2) throw std::invalid_argument("a standard error needs at least two runs");
  const auto count = static_cast<double>(runs.size());
  const double mean = std::accumulate(runs.begin(), runs.end(), 0.0) / count;
  double squares = 0;
  for (const double run : runs) squares += square(run - mean);
  return {mean, sqrt(squares / (count - 1) / count), runs.size()};
}

Estimate mean_interval(const SampleMean& sample, double error_level) {
  return student_interval(sample.mean, sample.standard_error, static_cast<double>(sample.runs - 1),
                          error_level);
}

Estimate log_log_slope(std::span<const double> x, std::span<const SampleMean> means,
                       double error_level) {
  if (x.size() < 2 || x.size() != means.size()) {
    throw std::invalid_argument("a slope needs one mean for each of at least two points");
  }
  double centre = 0;
  for (const double point : x) centre += log(point) / static_cast<double>(x.size());
  double spread = 0;
  for (const double point : x) spread += square(log(point) - centre);

  double slope = 0;
  double variance = 0;
  double welch_denominator = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double weight = (log(x[i]) - centre) / spread;
    const double share = square(weight * means[i].standard_error / means[i].mean);
    slope += weight * log(means[i].mean);
    variance += share;
    welch_denominator += square(share) / static_cast<double>(means[i].runs - 1);
  }
  return student_interval(slope, sqrt(variance), square(variance) / welch_denominator, error_level);
}

}  // namespace lemmata
