#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lemmata/engine/check.hpp"
#include "lemmata/engine/trial.hpp"

namespace lemmata {

/// A Search at each of several sizes, with the tightest case of each plotted against the size.
struct Sweep {
  std::string name;
  std::string method;
  std::string axis;  ///< What the size is.
  std::vector<int> sizes;
  std::function<Case(Choices&, int size)> generate;
  Statement statement;
  PerEffort<int> cases;  ///< At each size.
  /// The reference tier takes as many cases again up to this size, and none above.
  int largest_reference_size;
};

Check sweep(Sweep definition);

/// first, first·ratio, ... up to last.
std::vector<int> geometric(int first, int last, int ratio = 2);

}  // namespace lemmata
