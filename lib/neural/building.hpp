#pragma once

#include <span>

#include "lemmata/neural/environment.hpp"
#include "lemmata/neural/settings.hpp"
#include "lemmata/neural/thermal.hpp"
#include "lemmata/neural/weather.hpp"

namespace lemmata::neural {

inline constexpr double kStepSeconds = 300;
inline constexpr int kStepsADay = 288;

/// The US Department of Energy's small office: the core, four perimeter zones, and the attic.
ThermalNetwork small_office();

struct BuildingSettings {
  int steps = kStepsADay;  ///< Of an episode, from midnight. At most a day.
  int levels = 3;          ///< Of each zone's heating, evenly spaced over [−1, 1]. At least 2.
  bool attic = false;      ///< Whether the attic too is heated, cooled and scored.
  double power = 8000;     ///< P_max, in W.
  double target = 22;      ///< °C
  double comfort = 0.999;  ///< ρ
  double occupants = 0;    ///< Of each zone below the attic.

  [[nodiscard]] int controlled_zones() const { return attic ? 6 : 5; }
  /// An action's digits in the base `levels` are the zones' levels.
  [[nodiscard]] Spaces spaces() const;
};

/// A small office under each weather in turn, until there are `agents`. There is some weather, and
/// it outlives them. An episode is a random day that starts at the target temperature, and a step
/// pays −(1 − ρ)‖a‖ − ρ‖T_target − T‖ over the controlled zones.
Environments offices(const BuildingSettings& building, std::span<const Weather> weather,
                     int agents);

/// The paper's hyperparameters for the building are not available. These are ours.
TeamSettings office_team();

}  // namespace lemmata::neural
