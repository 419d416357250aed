#pragma once

#include <string>
#include <vector>

#include "lemmata/scenarios/scenario.hpp"

namespace lemmata {

struct SelectedScenario {
  Scenario scenario;
  Settings settings;
};

/// `name` is a preset's, or that of a TOML file which has `scenario = "PRESET"` and values of that
/// preset's keys. Throws BadInput.
SelectedScenario select_scenario(const std::vector<Scenario>& presets, const std::string& name);

/// Applies one "KEY=VALUE" of the command line.
void apply_assignment(Settings& settings, const std::string& assignment);

}  // namespace lemmata
