#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lemmata/engine/check.hpp"

namespace lemmata {

/// A statistical test that the mean of a positive measurement grows like size^exponent.
///
/// Every run at every size has a stream of its own, so runs are the independent units. With several
/// variants (instances of a problem), the statistic at a size is the largest of their means; a
/// variant that falls clearly behind gets no further runs.
struct Rate {
  struct Level {
    int size;
    int runs;
  };

  struct Design {
    std::vector<Level> levels;
    double tolerance;  ///< The band is the exponent plus or minus this.
  };

  std::string name;
  std::string method;
  std::string size_label;
  std::string value_label;
  std::function<double(int size, int variant, Stream& stream)> measure;
  int variants = 1;
  double exponent;
  PerEffort<Design> design;
  Tier tier = Tier::kFast;  ///< The arithmetic that `measure` works in.
};

Check rate(Rate definition);

/// Each of `sizes` with the same number of runs.
std::vector<Rate::Level> levels(const std::vector<int>& sizes, int runs);

}  // namespace lemmata
