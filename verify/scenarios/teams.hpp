#pragma once

// What the presets of CoopTS's linear and neural agents read and refuse alike.

#include <string>
#include <string_view>
#include <vector>

#include "lemmata/coopts/synchronization.hpp"
#include "lemmata/scenarios/scenario.hpp"

namespace lemmata {

/// The number under `name`, or what its word stands for.
double number_or(const Settings& settings, const std::string& name, double automatic,
                 double theory = 0);

/// The rule of this kind, with its parameter from `sync_period`, `sync_base` or `sync_gamma`.
coopts::SyncRule rule_of(const std::string& kind, const Settings& settings, double preferred_gamma);

/// Warns of a key that is set for another kind of rule.
void warn_of_other_rules(const coopts::SyncRule& rule, const Settings& settings,
                         const ScenarioContext& context);

/// At most `curve_points` of them, evenly spaced and ending at the last. Throws BadInput if the
/// curves of all the seeds would be too long.
std::vector<double> recorded_episodes(int episodes, int seeds, const Settings& settings);

/// The memory that one number takes.
double scalar_bytes(Tier tier);

/// Throws BadInput, which advises to lower `culprits`, if one seed would need too much memory.
void require_room(double bytes, std::string_view culprits);

}  // namespace lemmata
