#pragma once

#include <vector>

#include "lemmata/scenarios/scenario.hpp"

namespace lemmata {

/// Every preset of `lemmata run`.
std::vector<Scenario> presets();

}  // namespace lemmata
