#include "lemmata/catalogue/cdcpg/claims.hpp"

namespace lemmata::cdcpg {

std::vector<Claim> claims() {
  return {
      algorithm(),
      confinement(),
      splitting_identity(),
      rff_error_bound(),
      rff_error_rate(),
      rff_features_needed(),
      value_decay(),
      truncation(),
      linear_representation(),
      dimensional_obstruction(),
      sharp_obstruction(),
      excitation_bound(),
      projection_error(),
      sharp_projection_error(),
      lstd_concentration(),
      shift_can_hurt(),
      shift_helps_population(),
      within_bin_gap(),
      critic_error(),
      critic_error_against_trivial(),
      gradient_bias(),
      ascent_step(),
      noise_witness(),
      convergence(),
      sample_complexity(),
      floor_against_trivial(),
      stability_certificate(),
      certificate_at_paper_size(),
      floor_growth(),
      adaptive_locality(),
      smoothness(),
      lcq_reference(),
      lcq_table_returns(),
      lcq_learning(),
      lcq_comparison(),
      lcq_critic_rate(),
      lcq_covariance_decay(),
      lcq_ablation(),
  };
}

}  // namespace lemmata::cdcpg
