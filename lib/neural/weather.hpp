#pragma once

#include <string>
#include <vector>

namespace lemmata::neural {

struct Weather {
  struct Hour {
    double outdoor;     ///< °C, at the end of the hour.
    double ground;      ///< °C
    double irradiance;  ///< W/m² on a horizontal surface, as a mean over the hour.

    bool operator==(const Hour&) const = default;
  };

  std::string name;
  std::vector<Hour> hours;  ///< Whole days, from midnight.
};

/// Four made-up years: hot and cold, each humid and dry. They are a yearly and a daily wave, with
/// warm and cold spells and cloud, and are the same in every run. Their names say "synthetic".
std::vector<Weather> synthetic_climates();

}  // namespace lemmata::neural
