#pragma once

#include "lemmata/scenarios/scenario.hpp"

namespace lemmata {

Scenario lcq_preset();
Scenario bounded_network_preset();

}  // namespace lemmata
