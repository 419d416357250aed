#pragma once

#include "lemmata/data/critic_options.hpp"
#include "lemmata/engine/run/runner.hpp"

namespace lemmata::data {

/// Reads and judges the sample, once for all of the claims `excitation`, `obstruction`,
/// `stability-certificate` and `td-convergence`. Throws BadInput.
std::vector<Claim> critic_claims(const CriticOptions& options, const RunSettings& settings);

}  // namespace lemmata::data
