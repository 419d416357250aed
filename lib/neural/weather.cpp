#include "lemmata/neural/weather.hpp"

#include "lemmata/numeric/random.hpp"
#include "lemmata/numeric/scalar.hpp"

namespace lemmata::neural {
namespace {

struct Climate {
  const char* name;
  double mean;          ///< °C
  double yearly_swing;  ///< The amplitudes of the two waves, in K.
  double daily_swing;
  double spells;  ///< The standard deviation of the departure from them, in K.
  double sun;     ///< W/m² at noon on a clear day of spring.
};

Weather year_of(const Climate& climate) {
  constexpr int kDays = 365;
  constexpr double kPersistence = 0.985;  // From hour to hour: a spell lasts about three days.
  const auto wave = [](double time, double peak, double period) {
    return cos(2 * pi<double>() * (time - peak) / period);
  };
  Stream stream = Stream(0).fork(climate.name);
  Weather weather{std::string("synthetic ") + climate.name};
  double spell = 0;
  for (int day = 0; day < kDays; ++day) {
    const double noon = climate.sun * (1 + 0.3 * wave(day, 172, kDays)) * stream.uniform(0.4, 1);
    for (int hour = 1; hour <= 24; ++hour) {
      spell = kPersistence * spell + sqrt(1 - square(kPersistence)) * stream.normal();
      weather.hours.push_back(
          {.outdoor = climate.mean + climate.yearly_swing * wave(day, 200, kDays) +
                      climate.daily_swing * wave(hour, 15, 24) + climate.spells * spell,
           .ground = climate.mean + 0.7 * climate.yearly_swing * wave(day, 220, kDays),
           .irradiance = noon * max(0.0, wave(hour, 12.5, 24))});
    }
  }
  return weather;
}

}  // namespace

std::vector<Weather> synthetic_climates() {
  return {year_of({"hot humid", 23, 6, 4, 2.5, 850}), year_of({"hot dry", 21, 10, 7, 3, 1000}),
          year_of({"cold humid", 7, 16, 5, 5, 700}), year_of({"cold dry", 7, 13, 7, 6, 750})};
}

}  // namespace lemmata::neural
