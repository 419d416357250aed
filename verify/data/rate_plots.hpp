#pragma once

#include "lemmata/data/prepared_runs.hpp"
#include "lemmata/reports/plot.hpp"

namespace lemmata::data {

/// The runs on log–log axes beside the claimed law, and their local slope beside the claimed one.
std::vector<Plot> rate_plots(const PreparedRuns& runs, const RateOptions& options);

/// The x of a prepared point.
double x_of(double log_x, const PreparedRuns& runs);

std::string x_label(const RateOptions& options);

/// As "sum of regret".
std::string y_label(const RateOptions& options);

}  // namespace lemmata::data
