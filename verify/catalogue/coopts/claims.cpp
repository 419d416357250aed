#include "lemmata/catalogue/coopts/claims.hpp"

namespace lemmata::coopts {

std::vector<Claim> claims() {
  return {
      algorithm(),
      regret_in_episodes(),
      regret_in_agents(),
      regret_explicit_bound(),
      misspecified_regret(),
      synchronizations(),
      phe_law(),
      phe_law_any_lambda(),
      lmc_law(),
      lmc_limit_as_printed(),
      weight_bounds(),
      concentration(),
      optimism(),
      potential(),
      regret_decomposition(),
      matrix_lemmas(),
      gaussian_lemmas(),
      covering(),
      chain_exploration(),
      neural_gradients(),
      training_step(),
      sgld_law(),
      thermal_step(),
      deep_chain(),
      building(),
      federated(),
  };
}

}  // namespace lemmata::coopts
