#pragma once

#include "lemmata/data/prepared_runs.hpp"
#include "lemmata/reports/plot.hpp"

namespace lemmata::data {

/// The mean on log–log axes beside the claimed law, and its local slope beside the claimed one.
std::vector<Plot> rate_plots(const PreparedRuns& runs, const RateOptions& options);

std::string x_label(const RateOptions& options);

/// As "sum of regret".
std::string y_label(const RateOptions& options);

}  // namespace lemmata::data
