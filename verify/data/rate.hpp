#pragma once

#include "lemmata/data/measurements.hpp"
#include "lemmata/engine/run/runner.hpp"
#include "lemmata/reports/results.hpp"

namespace lemmata::data {

/// One result for each group: "ID", or "ID/GROUP". If the timeout strikes, one inconclusive
/// result for them all. Throws BadInput.
std::vector<ClaimResult> check_rate(const RateOptions& options, const RunSettings& settings);

/// The result for runs that are already read.
ClaimResult judge_rate(MeasuredGroup group, const RateOptions& options);

}  // namespace lemmata::data
