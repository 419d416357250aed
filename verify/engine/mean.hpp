#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lemmata/engine/band.hpp"
#include "lemmata/engine/check.hpp"

namespace lemmata {

/// A statistical test that the mean of a measurement lies in a predicted band, at each of some
/// points. The points share the check's error level.
struct Mean {
  std::string name;
  std::string method;
  std::string point_label;
  std::string value_label;
  std::vector<double> points;
  std::function<double(double point, Stream& stream)> measure;
  std::function<Band(double point)> predicted;
  PerEffort<int> runs;      ///< At each point.
  Tier tier = Tier::kFast;  ///< The arithmetic that `measure` works in.
};

Check mean(Mean definition);

/// The same for the probability of an event, with an exact binomial interval. `measure` returns
/// whether the event happened. A bound δ needs about 15/δ runs even if it never does.
Check probability(Mean definition);

}  // namespace lemmata
