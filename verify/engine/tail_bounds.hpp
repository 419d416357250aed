#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lemmata/engine/check.hpp"

namespace lemmata {

/// Several statements of the form "with probability at least 1 − δ, measured ≤ bound", all read off
/// the same independent runs and each tested with an exact binomial interval.
///
/// Such bounds are often so loose that no run comes near. So a run reports measured/bound, and the
/// largest is given as the tightness.
struct TailBounds {
  struct Bound {
    std::string name;
    double failure;  ///< δ
  };

  std::string name;
  std::string method;
  std::vector<Bound> bounds;
  /// One ratio for each bound. A stream gives the same run in both tiers.
  std::function<std::vector<double>(Tier tier, Stream& stream)> ratios;
  /// How many roundings a ratio may be off by, relative to the greater of itself and 1.
  double roundings;
  PerEffort<int> runs;
  PerEffort<int> reference_runs;  ///< The first runs are made again in the reference tier.
};

Check tail_bounds(TailBounds definition);

}  // namespace lemmata
