#include "lemmata/scenarios/presets.hpp"

#include "lemmata/scenarios/cdcpg_presets.hpp"

namespace lemmata {

std::vector<Scenario> presets() { return {lcq_preset(), bounded_network_preset()}; }

}  // namespace lemmata
