#pragma once

#include <vector>

namespace lemmata {

/// A mixture of scaled Student's distributions, whose weights sum to 1.
struct StudentMixture {
  struct Part {
    double weight;
    double centre;
    double scale;
    double freedom;  ///< At least 1.
  };

  std::vector<Part> parts;

  /// By Wallace's normal approximation, as a thousand exact terms would be too slow. With 2 degrees
  /// of freedom or more, a tail of 0.5% or more is off by under a quarter of itself.
  [[nodiscard]] double cdf(double value) const;

  /// The inverse of cdf(), for a probability strictly between 0 and 1.
  [[nodiscard]] double quantile(double probability) const;
};

}  // namespace lemmata
