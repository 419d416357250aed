#pragma once

// Hsu, Wang, Pajic and Xu, "Randomized Exploration in Cooperative Multi-Agent Reinforcement
// Learning", NeurIPS 2024, arXiv:2404.10728.

#include <vector>

#include "lemmata/engine/claim.hpp"

namespace lemmata::coopts {

/// In the paper's order.
std::vector<Claim> claims();

Claim regret_in_episodes();
Claim regret_in_agents();

}  // namespace lemmata::coopts
