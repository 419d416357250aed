#pragma once

// Hsu, Wang, Pajic and Xu, "Randomized Exploration in Cooperative Multi-Agent Reinforcement
// Learning", NeurIPS 2024, arXiv:2404.10728.

#include <vector>

#include "lemmata/engine/claim.hpp"

namespace lemmata::coopts {

/// In the paper's order.
std::vector<Claim> claims();

Claim algorithm();
Claim regret_in_episodes();
Claim regret_in_agents();
Claim regret_explicit_bound();
Claim misspecified_regret();
Claim synchronizations();
Claim phe_law();
Claim phe_law_any_lambda();
Claim lmc_law();
Claim lmc_limit_as_printed();
Claim weight_bounds();
Claim concentration();
Claim optimism();
Claim potential();
Claim regret_decomposition();
Claim matrix_lemmas();
Claim gaussian_lemmas();
Claim covering();
Claim chain_exploration();
Claim neural_gradients();
Claim training_step();
Claim sgld_law();
Claim thermal_step();
Claim deep_chain();
Claim building();
Claim federated();

}  // namespace lemmata::coopts
