#include "lemmata/scenarios/presets.hpp"

#include "lemmata/scenarios/cdcpg_presets.hpp"
#include "lemmata/scenarios/coopts_presets.hpp"
#include "lemmata/scenarios/neural_presets.hpp"

namespace lemmata {

std::vector<Scenario> presets() {
  return {lcq_preset(),     bounded_network_preset(), linear_mdp_preset(), chain_preset(),
          tabular_preset(), deep_chain_preset(),      building_preset()};
}

}  // namespace lemmata
