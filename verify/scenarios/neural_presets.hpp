#pragma once

#include "lemmata/scenarios/scenario.hpp"

namespace lemmata {

Scenario deep_chain_preset();
Scenario building_preset();

}  // namespace lemmata
