#pragma once

#include "lemmata/data/measurements.hpp"
#include "lemmata/reports/results.hpp"

namespace lemmata::data {

/// One result for each group: "ID", or "ID/GROUP". Throws BadInput.
std::vector<ClaimResult> check_rate(const RateOptions& options);

/// The result for runs that are already read.
ClaimResult judge_rate(MeasuredGroup group, const RateOptions& options);

}  // namespace lemmata::data
