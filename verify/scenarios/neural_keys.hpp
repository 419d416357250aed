#pragma once

// The keys that the presets of CoopTS's neural agents share.

#include <string>
#include <vector>

#include "lemmata/neural/environment.hpp"
#include "lemmata/neural/settings.hpp"
#include "lemmata/scenarios/scenario.hpp"

namespace lemmata {

/// The preset's own keys, followed by those of the agents, whose defaults are these.
std::vector<Key> with_neural_keys(std::vector<Key> own, const neural::AgentSettings& defaults);

/// What the keys say. `automatic` has what `auto` stands for in the preset: the episodes, the kind
/// of rule, and the longest warm-up and fall of ε. Throws BadInput for a team that is too large.
neural::TeamSettings read_team(const Settings& settings, const neural::TeamSettings& automatic,
                               const neural::Spaces& spaces, int agents,
                               const ScenarioContext& context);

/// The items of a list in a scenario file, or of text with commas between them.
std::vector<SettingValue> items_of(const SettingValue& value);

}  // namespace lemmata
