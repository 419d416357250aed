#pragma once

// Wang, Dai, Yu and Ren, "Scalable Policy Optimization for Networked Multi-Agent Reinforcement
// Learning with Continuous State-Action Spaces", arXiv:2607.18554.

#include <vector>

#include "lemmata/engine/claim.hpp"

namespace lemmata::cdcpg {

/// In the paper's order.
std::vector<Claim> claims();

Claim algorithm();
Claim confinement();
Claim splitting_identity();
Claim rff_error_bound();
Claim rff_error_rate();
Claim rff_features_needed();
Claim value_decay();
Claim truncation();
Claim linear_representation();
Claim dimensional_obstruction();
Claim sharp_obstruction();
Claim excitation_bound();
Claim projection_error();
Claim sharp_projection_error();
Claim lstd_concentration();
Claim shift_can_hurt();
Claim shift_helps_population();
Claim within_bin_gap();
Claim critic_error();
Claim critic_error_against_trivial();
Claim gradient_bias();
Claim ascent_step();
Claim noise_witness();
Claim convergence();
Claim sample_complexity();
Claim floor_against_trivial();
Claim stability_certificate();
Claim certificate_at_paper_size();
Claim floor_growth();
Claim adaptive_locality();
Claim smoothness();
Claim lcq_reference();
Claim lcq_table_returns();
Claim lcq_learning();
Claim lcq_comparison();
Claim lcq_critic_rate();
Claim lcq_covariance_decay();
Claim lcq_ablation();

}  // namespace lemmata::cdcpg
