#pragma once

#include <string>
#include <vector>

#include "lemmata/reports/plot.hpp"

namespace lemmata {

/// What a scenario recorded along the way, at the same steps for each seed.
struct Curves {
  struct Quantity {
    std::string name;
    std::vector<std::vector<double>> by_seed;  ///< One value for each step.
    bool logarithmic = false;                  ///< How it is best plotted.
  };

  std::string step_name;
  std::vector<double> steps;
  std::vector<Quantity> quantities;
};

/// The columns are `seed` (from 1), the step and each quantity. The names are the program's own,
/// and need no quoting.
std::string to_csv(const Curves& curves);

/// For each quantity, its mean over the seeds in a band from their least to their greatest.
std::vector<Plot> to_plots(const Curves& curves);

}  // namespace lemmata
