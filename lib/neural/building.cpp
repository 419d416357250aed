#include "lemmata/neural/building.hpp"

namespace lemmata::neural {
namespace {

constexpr int kZones = 6;
constexpr int kCore = 0;
constexpr int kAttic = 5;
constexpr int kStepsAnHour = kStepsADay / 24;

// In m² and m³, by zone. Perimeter zones 1 and 3 lie along the long sides.
using ByZone = std::array<double, kZones>;
constexpr ByZone kFloor{149.66, 113.45, 67.30, 113.45, 67.30, 567.98};
constexpr ByZone kVolume{456.46, 346.02, 205.27, 346.02, 205.27, 720.19};
constexpr ByZone kOuterWall{0, 63.82, 45.15, 63.82, 45.15, 0};
constexpr ByZone kWindow{0, 20.64, 11.16, 16.73, 11.16, 0};

// In m.
constexpr double kLength = 27.69;
constexpr double kWidth = 18.46;
constexpr double kHeight = 3.05;
constexpr double kPerimeterDepth = 5;

// In W/(m²K).
constexpr double kInnerWallU = 6.299;
constexpr double kOuterWallU = 0.514;
constexpr double kRoofU = 0.228;
constexpr double kCeilingU = 4.488;
constexpr double kGroundU = 0.319;
constexpr double kWindowU = 2.615;

constexpr double kAirCapacity = 1.225 * 1005;  // J/(m³K)
constexpr double kSolarGain = 0.25;            // The share of the irradiance that a window lets in.

/// The sensible heat of one person at office work, in W, by EnergyPlus's polynomial in the
/// metabolic rate and the air temperature.
double occupant_heat(double t) {
  constexpr double kRate = 120;
  const auto in_rate = [](double a, double b, double c) { return a + kRate * (b + kRate * c); };
  const double heat = in_rate(6.461927, 0.946892, 2.55737e-5) +
                      t * in_rate(7.139322, -0.0627909, 5.89172e-5) +
                      t * t * in_rate(-0.19855, 9.40018e-4, -1.49532e-6);
  return std::clamp(heat, 0.0, kRate);
}

class Office final : public Environment {
 public:
  Office(const BuildingSettings& settings, const Weather& weather)
      : settings_(settings), hours_(weather.hours), step_(small_office(), kStepSeconds) {}

  [[nodiscard]] Spaces spaces() const override { return settings_.spaces(); }

  void reset(Stream& stream) override {
    time_ = std::size_t{kStepsADay} * stream.below(static_cast<int>(hours_.size() / 24));
    temperatures_.setConstant(kZones, settings_.target);
  }

  Step step(int action, Stream& /*stream*/) override {
    const Weather::Hour now = weather();
    Vector<double> power =
        kSolarGain * now.irradiance * Vector<double>::Map(kWindow.data(), kZones);
    power.head(kAttic).array() += occupants_heat();
    const int zones = settings_.controlled_zones();
    double effort = 0;
    for (int zone = 0; zone < zones; ++zone, action /= settings_.levels) {
      const double level = 2.0 * (action % settings_.levels) / (settings_.levels - 1) - 1;
      power(zone) += settings_.power * level;
      effort += square(level);
    }
    temperatures_ = step_(temperatures_, now.outdoor, now.ground, power);
    ++time_;
    const double discomfort =
        (temperatures_.head(zones).array() - settings_.target).matrix().norm();
    return {-(1 - settings_.comfort) * sqrt(effort) - settings_.comfort * discomfort};
  }

  /// Temperatures are counted from the target, in 5 K indoors and 20 K outside, and heat in kW.
  void observe(std::span<double> observation) const override {
    for (int zone = 0; zone < kZones; ++zone)
      observation[zone] = (temperatures_(zone) - settings_.target) / 5;
    const Weather::Hour now = weather();
    observation[kZones] = (now.outdoor - settings_.target) / 20;
    observation[kZones + 1] = (now.ground - settings_.target) / 20;
    observation[kZones + 2] = now.irradiance / 1000;
    observation[kZones + 3] = occupants_heat() / 1000;
  }

 private:
  /// The air's temperature is interpolated within the hour, and the rest is held.
  [[nodiscard]] Weather::Hour weather() const {
    const std::size_t hour = min(time_ / kStepsAnHour, hours_.size() - 1);
    Weather::Hour now = hours_[hour];
    now.outdoor = std::lerp(hours_[hour == 0 ? 0 : hour - 1].outdoor, now.outdoor,
                            static_cast<double>(time_ - hour * kStepsAnHour) / kStepsAnHour);
    return now;
  }

  [[nodiscard]] double occupants_heat() const {
    return settings_.occupants * occupant_heat(temperatures_.head(kAttic).mean());
  }

  BuildingSettings settings_;
  std::span<const Weather::Hour> hours_;
  ThermalStep<double> step_;
  Vector<double> temperatures_;
  std::size_t time_ = 0;  ///< In steps from the start of the weather.
};

}  // namespace

ThermalNetwork small_office() {
  ThermalNetwork office{kAirCapacity * Vector<double>::Map(kVolume.data(), kZones),
                        Matrix<double>::Zero(kZones, kZones), Vector<double>::Zero(kZones),
                        Vector<double>::Zero(kZones)};
  const auto join = [&office](int a, int b, double conductance) {
    office.between(a, b) = office.between(b, a) = conductance;
  };
  for (int zone = 1; zone <= 4; ++zone) {
    const double along_core = (zone % 2 == 1 ? kLength : kWidth) - 2 * kPerimeterDepth;
    join(zone, kCore, kInnerWallU * kHeight * along_core);
    join(zone, zone % 4 + 1, kInnerWallU * kHeight * kPerimeterDepth * std::numbers::sqrt2);
  }
  for (int zone = 0; zone < kAttic; ++zone) {
    join(zone, kAttic, kCeilingU * kFloor[zone]);
    office.outdoor(zone) = kOuterWallU * kOuterWall[zone] + kWindowU * kWindow[zone];
    office.ground(zone) = kGroundU * kFloor[zone];
  }
  office.outdoor(kAttic) = kRoofU * kFloor[kAttic];
  return office;
}

Spaces BuildingSettings::spaces() const {
  int actions = 1;
  for (int zone = 0; zone < controlled_zones(); ++zone) actions *= levels;
  return {kZones + 4, actions, steps};
}

Environments offices(const BuildingSettings& building, std::span<const Weather> weather,
                     int agents) {
  Environments team(agents);
  for (std::size_t m = 0; m < team.size(); ++m)
    team[m] = std::make_unique<Office>(building, weather[m % weather.size()]);
  return team;
}

TeamSettings office_team() {
  return {.agent = {.loss = Loss::kHuber,
                    .learning_rate = 1e-3,
                    .discount = 0.9,
                    .reward_scale = 0.02,
                    .epsilon_steps = 4000,
                    .ridge = 1e-4},
          .episodes = 16,
          .rule = coopts::SyncRule::every(1),
          .evaluations = 24};
}

}  // namespace lemmata::neural
