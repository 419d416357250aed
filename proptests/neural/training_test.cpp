#include "lemmata/neural/training.hpp"

#include <gmock/gmock.h>

#include "../../examples/environment/corridor.hpp"
#include "lemmata/coopts/environments.hpp"
#include "lemmata/neural/building.hpp"
#include "lemmata/neural/chain.hpp"
#include "manual/pages.hpp"
#include "support/matrices.hpp"

namespace lemmata::test {
namespace {

using coopts::SyncRule;
using neural::Chain;
using neural::Method;

TEST(NeuralChain, IsTheLinearAgentsChain) {
  constexpr int kLength = 4;
  const coopts::Mdp<double> mdp = coopts::chain<double>(kLength).mdp;
  Chain chain(kLength);
  Stream stream(1);
  ASSERT_EQ(chain.spaces().horizon, mdp.horizon);
  for (int episode = 0; episode < 20; ++episode) {
    chain.reset(stream);
    for (int state = mdp.start, step = 0; step < mdp.horizon; ++step) {
      std::array<double, kLength> seen{};
      chain.observe(seen);
      for (int i = 0; i < kLength; ++i) ASSERT_EQ(seen[i], i <= state ? 1 : 0);
      const int action = stream.below(2);
      const coopts::Move<double>& move = mdp.moves[2 * state + action];
      const neural::Step result = chain.step(action, stream);
      ASSERT_EQ(result.reward, move.reward);
      ASSERT_EQ(result.terminal, step == mdp.horizon - 1);
      state = move.successors.front().state;
    }
  }
}

TEST(NeuralTeam, EveryMethodPlaysTheSameEpisodesInBothTiers) {
  const Precision precision(128);
  for (std::size_t method = 0; method < neural::kMethodNames.size(); ++method) {
    const neural::TeamSettings team{.agent = {.method = static_cast<Method>(method),
                                              .hidden = {6},
                                              .learning_rate = 0.01,
                                              .batch = 3,
                                              .prioritized = method % 3 == 0,
                                              .target_period = 5,
                                              .warm_up = 8,
                                              .epsilon_steps = 30},
                                    .episodes = 4,
                                    .rule = SyncRule::determinant(1),
                                    .federated = method % 2 == 1,
                                    .evaluations = 1};
    const neural::Training fast = neural::train<double>(Chain::team(3, 2), team, Stream(1));
    const neural::Training exact = neural::train<Real>(Chain::team(3, 2), team, Stream(1));
    EXPECT_EQ(fast.returns, exact.returns) << neural::kMethodNames[method];
    EXPECT_EQ(fast.evaluation, exact.evaluation);
    EXPECT_EQ(fast.synchronizations, exact.synchronizations);
  }
}

/// One step, in which action 1 pays this much more than action 0.
class Lever final : public neural::Environment {
 public:
  explicit Lever(double gain, int actions = 2) : gain_(gain), actions_(actions) {}
  [[nodiscard]] neural::Spaces spaces() const override { return {1, actions_, 1}; }
  void reset(Stream& /*stream*/) override {}
  neural::Step step(int action, Stream& /*stream*/) override { return {gain_ * action, true}; }
  void observe(std::span<double> observation) const override { observation[0] = 1; }

 private:
  double gain_;
  int actions_;
};

neural::Environments levers(const Lever& first, const Lever& second) {
  neural::Environments team;
  team.push_back(std::make_unique<Lever>(first));
  team.push_back(std::make_unique<Lever>(second));
  return team;
}

TEST(NeuralTeam, AnAgentIsSwayedByAnotherOnlyThroughSynchronisation) {
  const auto second_agent_earns = [](const SyncRule& rule, bool federated) {
    const neural::TeamSettings team{.agent = {.method = Method::kLmc,
                                              .hidden = {},
                                              .learning_rate = 0.02,
                                              .warm_up = 0,
                                              .epsilon = 1,
                                              .langevin = {.bias_factor = 0}},
                                    .episodes = 200,
                                    .rule = rule,
                                    .federated = federated,
                                    .evaluations = 1};
    return neural::train<double>(levers(Lever(5), Lever(-1)), team, Stream(1)).evaluation(1);
  };
  for (const bool federated : {false, true}) {
    EXPECT_EQ(second_agent_earns(SyncRule::every(10), federated), -1);
    EXPECT_EQ(second_agent_earns(SyncRule::every(201), federated), 0);
    EXPECT_EQ(second_agent_earns(SyncRule::never(), federated), 0);
  }
}

TEST(NeuralTeam, RefusesEnvironmentsThatDoNotFit) {
  const auto train = [](const neural::Environments& team) {
    neural::train<double>(team, {}, Stream(1));
  };
  EXPECT_THROW(train({}), std::invalid_argument);
  EXPECT_THROW(train(levers(Lever(1), Lever(1, 3))), std::invalid_argument);
  EXPECT_THROW(train(levers(Lever(1), Lever(std::nan("")))), std::invalid_argument);
}

TEST(NeuralTeam, TheManualsEnvironmentIsLearned) {
  EXPECT_GT(train_two_walkers().final_return(), 0.8);
  const std::vector<std::string> blocks = code_blocks(source_text("docs/neural.md"), "cpp");
  ASSERT_EQ(blocks.size(), 1);
  EXPECT_THAT(source_text("examples/environment/corridor.hpp"), testing::HasSubstr(blocks[0]));
}

TEST(Office, HasTheWallsOfItsPlan) {
  const neural::ThermalNetwork office = neural::small_office();
  EXPECT_EQ(office.between, office.between.transpose());
  EXPECT_NEAR(office.between.row(0).sum(), 6.299 * 3.05 * 2 * (17.69 + 8.46) + 4.488 * 149.66,
              1e-9);
  EXPECT_NEAR(office.outdoor.sum(), 0.514 * 217.94 + 2.615 * 59.69 + 0.228 * 567.98, 1e-9);
  EXPECT_NEAR(office.ground.sum(), 0.319 * 511.16, 1e-9);
  EXPECT_EQ(office.between(1, 3), 0);
}

TEST(Office, PaysForEffortAndDiscomfortAndSettlesAtTheWeather) {
  constexpr int kAllOff = 121;  // 11111 in base 3.
  const auto office_in = [](const neural::Weather& weather,
                            const neural::BuildingSettings& building) {
    return std::move(neural::offices(building, std::span(&weather, 1), 1).front());
  };
  Stream stream(1);
  std::array<double, 10> seen{};

  const neural::Weather mild{"mild", {24, {22, 22, 0}}};
  const auto heated = office_in(mild, {.comfort = 0.5});
  heated->reset(stream);
  EXPECT_NEAR(heated->step(kAllOff, stream).reward, 0, 1e-12);
  const double reward = heated->step(kAllOff + 1 - 9, stream).reward;  // Heat zone 0, cool zone 2.
  heated->observe(seen);
  EXPECT_TRUE(seen[0] > 0.1 && seen[2] < -0.1);
  EXPECT_NEAR(reward, -sqrt(2.0) / 2 - 5 * Vector<double>::Map(seen.data(), 5).norm() / 2, 1e-12);

  const neural::Weather cold{"cold", {24, {2, 2, 0}}};
  const auto idle = office_in(cold, {.occupants = 0});
  idle->reset(stream);
  for (int step = 1; step < neural::kStepsADay; ++step) idle->step(kAllOff, stream);
  EXPECT_NEAR(idle->step(kAllOff, stream).reward, -0.999 * 20 * sqrt(5.0), 1e-4);

  const auto occupied = office_in(mild, {.occupants = 10});
  occupied->reset(stream);
  occupied->observe(seen);
  EXPECT_NEAR(seen[9], 0.785, 0.005);
  EXPECT_LT(occupied->step(kAllOff, stream).reward, -1);
}

}  // namespace
}  // namespace lemmata::test
