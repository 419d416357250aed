#pragma once

#include "lemmata/scenarios/scenario.hpp"

namespace lemmata {

Scenario linear_mdp_preset();
Scenario chain_preset();
Scenario tabular_preset();

}  // namespace lemmata
