#include "lemmata/scenarios/presets.hpp"

namespace lemmata {

std::vector<Scenario> presets() { return {}; }

}  // namespace lemmata
