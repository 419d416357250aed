#pragma once

#include "lemmata/data/critic_options.hpp"
#include "lemmata/engine/run/runner.hpp"

namespace lemmata::data {

/// The claims `excitation`, `obstruction`, `stability-certificate` and `td-convergence`. Throws
/// BadInput.
std::vector<ClaimResult> check_critic(const CriticOptions& options, const RunSettings& settings);

}  // namespace lemmata::data
