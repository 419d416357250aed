#pragma once

#include "lemmata/data/measurements.hpp"
#include "lemmata/engine/run/runner.hpp"

namespace lemmata::data {

/// Reads the data, and gives a claim for each group: "ID", or "ID/GROUP". If the timeout strikes,
/// one inconclusive claim stands for them all. Throws BadInput.
std::vector<Claim> rate_claims(const RateOptions& options, const RunSettings& settings);

/// The claim for runs that are already read.
Claim rate_claim(MeasuredGroup group, const RateOptions& options);

}  // namespace lemmata::data
