#pragma once

#include "lemmata/data/critic_options.hpp"
#include "lemmata/engine/runner.hpp"

namespace lemmata::data {

/// The claims `excitation`, `obstruction` and `stability-certificate`. Throws BadInput.
std::vector<ClaimResult> check_critic(const CriticOptions& options, const RunSettings& settings);

}  // namespace lemmata::data
