#include "lemmata/cdcpg/finite_network.hpp"

#include <gtest/gtest.h>

#include "lemmata/certify/interval.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::cdcpg {
namespace {

constexpr double kGamma = 0.75;

/// A path of three agents, of which the last has no action.
BitLayout path_layout() {
  return {Matrix<int>{{0, 1, 2}, {1, 0, 1}, {2, 1, 0}}, {true, true, true}, {true, true, false}};
}

template <class T>
std::vector<FiniteAgent<T>> random_agents(const BitLayout& layout) {
  Stream stream(7);
  const auto table = [&stream](Bits window) {
    Vector<T> entries(bin_count(window));
    for (T& entry : entries) entry = stream.uniform(0.05, 0.95);
    return entries;
  };
  std::vector<FiniteAgent<T>> agents(layout.agents());
  for (int i = 0; i < layout.agents(); ++i) {
    agents[i] = {T(0.25), table(layout.window(i, 1)), table(layout.window(i, 1)),
                 table(layout.state_window(i, 1))};
  }
  return agents;
}

template <class T>
FiniteNetwork<T> random_network() {
  return {path_layout(), random_agents<T>(path_layout()), 1, T(kGamma)};
}

/// J = Σ_i E V_i at the start.
template <class T>
T objective(const FiniteNetwork<T>& network) {
  const Vector<T> total_rewards = network.rewards().rowwise().sum();
  return network.occupancy().dot(total_rewards) / (1 - kGamma);
}

TEST(BitLayout, NumbersTheValuesOfAWindow) {
  const BitLayout layout = path_layout();
  EXPECT_EQ(layout.states(), 8);
  EXPECT_EQ(layout.pairs(), 32);
  EXPECT_EQ(layout.window(2, 1), 0b10'110U);
  EXPECT_EQ(layout.state_window(0, 1), 0b011U);
  EXPECT_EQ(bin_of(0b11'010, layout.window(2, 1)), 0b101);
}

TEST(FiniteNetwork, HasTheReturnOfASimulation) {
  const BitLayout layout = path_layout();
  const auto agents = random_agents<double>(layout);
  Stream stream(1);
  const auto draw = [&](const auto& probability, Bits (BitLayout::*bit)(int) const) {
    Bits drawn = 0;
    for (int i = 0; i < 3; ++i) drawn |= stream.uniform() < probability(i) ? (layout.*bit)(i) : 0;
    return drawn;
  };
  constexpr int kEpisodes = 20'000;
  double total = 0;
  for (int episode = 0; episode < kEpisodes; ++episode) {
    Bits pair = draw([&](int i) { return agents[i].start; }, &BitLayout::state_bit);
    const auto near = [&](int i) { return bin_of(pair, layout.window(i, 1)); };
    for (int t = 0; t < 40; ++t) {
      pair |= draw([&](int i) { return agents[i].policy(bin_of(pair, layout.state_window(i, 1))); },
                   &BitLayout::action_bit);
      for (int i = 0; i < 3; ++i) total += pow(kGamma, t) * agents[i].reward(near(i));
      pair = draw([&](int i) { return agents[i].transition(near(i)); }, &BitLayout::state_bit);
    }
  }
  // A return has a standard deviation under 1.
  EXPECT_NEAR(total / kEpisodes, objective(random_network<double>()), 5 / sqrt(kEpisodes));
}

TEST(FiniteNetwork, HasTheGradientOfItsObjective) {
  const Precision precision(256);
  const auto network = random_network<Real>();
  const Real h(0x1p-60);
  for (int i = 0; i < 3; ++i) {
    const Vector<Real> step = h * Vector<Real>::Unit(3, i);
    const Real slope =
        (objective(network.moved_by(step)) - objective(network.moved_by(-step))) / (2 * h);
    EXPECT_LT(abs(network.gradient(i, network.q().rowwise().sum()) - slope), 1e-30) << i;
  }
}

TEST(FiniteNetwork, HasItsValueAsTheAuxiliaryValueOfTheWholeNetwork) {
  const auto network = random_network<double>();
  const Bits states = network.layout().state_window(1, 1);
  const Matrix<double> auxiliary = network.spread(network.auxiliary_value(1, states), states);
  EXPECT_LT(max_norm<double>(auxiliary - network.v().col(1)), 1e-13);
}

TEST(FiniteNetwork, HasQAsTheLstdSolutionForOneHotFeatures) {
  const auto network = random_network<double>();
  const Matrix<double> phi = Matrix<double>::Identity(32, 32);
  EXPECT_LT(
      max_norm<double>(network.td_matrix(phi) * network.q().col(0) - network.td_target(0, phi)),
      1e-14);
}

TEST(FiniteNetwork, EnclosesAnOccupancyOfMassOne) {
  const Precision precision(128);
  const Interval excess = random_network<Interval>().occupancy().sum() - 1;
  EXPECT_TRUE(excess.contains_zero());
  EXPECT_LT(excess.upper_double() - excess.lower_double(), 1e-30);
}

}  // namespace
}  // namespace lemmata::cdcpg
