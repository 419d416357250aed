#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "lemmata/engine/case.hpp"

namespace lemmata {

/// How far the inputs of some cases reached. The size of an array is its longer side.
struct Extents {
  struct Input {
    std::string name;
    bool is_array = false;
    double shortest = HUGE_VAL;
    double longest = 0;
    double smallest = HUGE_VAL;  ///< Of the entries that are not 0.
    double largest = 0;
  };

  std::vector<Input> inputs;

  /// Follows the inputs that this case has.
  static Extents of_inputs(const Case& example);

  void add(const Case& one);
  /// For the same inputs.
  void merge(const Extents& other);
  [[nodiscard]] Coverage coverage(std::int64_t tried, std::int64_t met) const;
};

}  // namespace lemmata
