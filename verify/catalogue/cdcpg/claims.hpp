#pragma once

// Wang, Dai, Yu and Ren, "Scalable Policy Optimization for Networked Multi-Agent Reinforcement
// Learning with Continuous State-Action Spaces", arXiv:2607.18554.

#include <vector>

#include "lemmata/engine/claim.hpp"

namespace lemmata::cdcpg {

/// In the paper's order.
std::vector<Claim> claims();

Claim splitting_identity();
Claim rff_error_rate();
Claim dimensional_obstruction();
Claim sharp_obstruction();
Claim excitation_bound();

}  // namespace lemmata::cdcpg
