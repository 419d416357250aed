#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/neural/building.hpp"

namespace lemmata::coopts {
namespace {

using neural::ThermalNetwork;
using neural::ThermalStep;

Case heated_building(Choices& choices) {
  const bool office = choices.chance(0.25);
  const int zones = office ? 6 : choices.integer(1, 4);
  const auto by_zone = [zones](const auto& draw) -> Vector<double> {
    return Vector<double>::NullaryExpr(zones, draw);
  };
  const auto wall = [&choices] { return choices.chance(0.25) ? 0 : choices.magnitude(1, 1000); };
  ThermalNetwork network = neural::small_office();
  if (!office) {
    network = {by_zone([&] { return choices.magnitude(1e5, 1e7); }),
               Matrix<double>::Zero(zones, zones), by_zone(wall), by_zone(wall)};
    for (int i = 0; i < zones; ++i) {
      for (int j = 0; j < i; ++j) network.between(i, j) = network.between(j, i) = wall();
    }
  }
  return {{"C", network.capacity},
          {"G", network.between},
          {"to_outdoor", network.outdoor},
          {"to_ground", network.ground},
          {"tau", choices.one_of({neural::kStepSeconds, 1.0, 3600.0})},
          {"T", by_zone([&] { return 20 + choices.centred(20); })},
          {"T_E", choices.centred(40)},
          {"T_G", choices.centred(40)},
          {"P", by_zone([&] { return choices.centred(8000); })}};
}

ThermalNetwork network_of(const Case& inputs) {
  return {inputs.at("C").reshaped(), inputs.at("G"), inputs.at("to_outdoor").reshaped(),
          inputs.at("to_ground").reshaped()};
}

/// Of a temperature. An error of u‖Fτ‖ in Fτ moves the step by as much, and the change to a
/// symmetric matrix has the condition √(C_max/C_min).
Accuracy accuracy_of(const ThermalNetwork& network, double tau) {
  const Vector<double> walls = network.between.rowwise().sum() + network.outdoor + network.ground;
  const double norm = 2 * tau * walls.cwiseQuotient(network.capacity).maxCoeff();
  const double least = network.capacity.minCoeff();
  return {40 + tau * 8000 / least, 64 * network.capacity.size(),
          (1 + norm) * sqrt(network.capacity.maxCoeff() / least)};
}

template <class T>
void is_the_exponential(Trial<T>& trial, bool by_euler) {
  const ThermalNetwork network = network_of(trial.inputs());
  const double tau = trial.inputs().at("tau")(0);
  const Accuracy accuracy = accuracy_of(network, tau);
  const Vector<T> start = trial.vector("T");
  const Vector<T> power = trial.vector("P");
  const T outdoor = trial.scalar("T_E");
  const T ground = trial.scalar("T_G");
  const Vector<T> end = ThermalStep<T>(network, tau)(start, outdoor, ground, power);
  trial.tiers_agree("temperatures", Matrix<T>(end), accuracy);

  const ThermalStep<T> half(network, tau / 2);
  const Vector<T> by_halves = half(half(start, outdoor, ground, power), outdoor, ground, power);
  trial.equal("two_half_steps", Matrix<T>(by_halves), Matrix<T>(end), accuracy);

  if (start.size() > 1 || network.outdoor(0) + network.ground(0) == 0) return;
  const T walls = T(network.outdoor(0)) + T(network.ground(0));
  const T limit =
      (T(network.outdoor(0)) * outdoor + T(network.ground(0)) * ground + power(0)) / walls;
  const T rate = walls * T(tau) / T(network.capacity(0));
  trial.equal("one_zone", end(0), limit + (start(0) - limit) * (by_euler ? 1 - rate : exp(-rate)),
              {accuracy.scale + abs(to_double(limit)), accuracy.roundings, accuracy.condition});
}

template <class T>
void conserves(Trial<T>& trial, bool by_capacity) {
  ThermalNetwork network = network_of(trial.inputs());
  network.outdoor.setZero();
  network.ground.setZero();
  const double tau = trial.inputs().at("tau")(0);
  const Vector<T> start = trial.vector("T");
  const Vector<T> power = trial.vector("P");
  const Vector<T> end =
      ThermalStep<T>(network, tau)(start, trial.scalar("T_E"), trial.scalar("T_G"), power);
  const Vector<T> capacity = trial.vector("C");
  const T rise = by_capacity ? T(capacity.dot(end - start) / capacity.sum())
                             : T((end - start).sum() / T(start.size()));
  trial.equal("mean_rise", rise, T(tau) * power.sum() / capacity.sum(), accuracy_of(network, tau));
}

Check exponential(bool by_euler) {
  return search({.name = "exponential",
                 .method =
                     "The small office, and random buildings of up to 4 zones. The fast tier's "
                     "eigensystem is held to the reference tier's power series, two half steps "
                     "to one step, and a single zone to its closed form.",
                 .generate = heated_building,
                 .statement = [=](auto& trial) { is_the_exponential(trial, by_euler); },
                 .cases = budget(10'000)});
}

Check conservation(bool by_capacity) {
  return search({.name = "insulated",
                 .method = "The same buildings with no wall to the air or the ground, where F is "
                           "singular.",
                 .generate = heated_building,
                 .statement = [=](auto& trial) { conserves(trial, by_capacity); },
                 .cases = budget(10'000)});
}

}  // namespace

Claim thermal_step() {
  return {
      .id = "coopts/thermal-step",
      .title = "The building's step is exact, and conserves heat",
      .source = "CoopTS, Appendix K.3",
      .statement =
          "A step of the building is T′ = exp(Fτ)T + F⁻¹(exp(Fτ) − I)Gx. In an insulated "
          "building, Σ CᵢTᵢ rises by exactly the heat put in.",
      .hypotheses =
          "Capacities are positive, conductances are symmetric and not negative, and "
          "the weather and the heating are held over the step.",
      .checks = {exponential(false), conservation(true)},
      .control = {"The step is Euler's; and the heat put in gives the rise of the plain mean of "
                  "the temperatures.",
                  {exponential(true), conservation(false)}}};
}

}  // namespace lemmata::coopts
