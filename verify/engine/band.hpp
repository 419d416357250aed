#pragma once

#include <string>

#include "lemmata/reports/vocabulary.hpp"
#include "lemmata/stats/estimate.hpp"

namespace lemmata {

/// The values that a statistical prediction allows. An end may be infinite.
struct Band {
  double low;
  double high;

  static Band around(double centre, double radius) { return {centre - radius, centre + radius}; }

  /// Supported if the interval lies inside the band, refuted if they are disjoint.
  [[nodiscard]] Verdict judge(const Estimate& estimate) const;

  /// How far the interval is from leaving the band; negative if it has.
  [[nodiscard]] double slack(const Estimate& estimate) const;

  /// A sentence that gives the verdict's grounds. `subject` starts it, as "The slope".
  [[nodiscard]] std::string explain(std::string_view subject, const Estimate& estimate) const;
};

}  // namespace lemmata
