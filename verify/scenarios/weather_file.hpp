#pragma once

#include <filesystem>

#include "lemmata/neural/weather.hpp"

namespace lemmata {

/// The dry-bulb temperature, the global horizontal irradiance and the shallowest ground temperature
/// of an EnergyPlus weather (EPW) file, under the file's name.
///
/// Several records an hour are averaged. 29 February is left out. If the file gives no
/// ground temperatures, the mean of its air temperatures stands for them.
///
/// Throws BadInput, naming the line, unless the records cover the period that the header states,
/// hour after hour, with no missing value among those that are used.
neural::Weather read_weather(const std::filesystem::path& path);

}  // namespace lemmata
