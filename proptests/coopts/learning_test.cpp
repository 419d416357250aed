#include "lemmata/coopts/learning.hpp"

#include <gmock/gmock.h>

#include "lemmata/coopts/environments.hpp"
#include "lemmata/coopts/hard_family.hpp"
#include "support/matrices.hpp"
#include "support/property.hpp"

namespace lemmata::test {
namespace {

using namespace coopts;
using testing::ElementsAre;

TEST(HardFamily, HasItsClosedFormValues) {
  const LinearMdp<double> instance = hard_instance(0.25, {1, 2, 0});
  ExactValues<double> values(instance.mdp);
  EXPECT_DOUBLE_EQ(values.optimal(), 2 * 0.75);
  EXPECT_DOUBLE_EQ(values.of(Policy{{2, 1, 0}, {2, 1, 0}}), 2 * 0.25);
  EXPECT_DOUBLE_EQ(values.of(Policy{{1, 0, 3}, {1, 0, 3}}), 0.75 + 0.5);
  EXPECT_LE(instance.features.colwise().norm().maxCoeff(), 1 + 4 * kU);
}

TEST(HardFamily, IsLinearInItsFeatures) {
  const LinearMdp<double> instance = hard_instance(0.25, {3});
  const Vector<double> mu = sqrt(3) * Vector<double>{{0.5, 0, 0.25 / sqrt(2), 0.25 / sqrt(2)}};
  for (int pair = 0; pair < instance.mdp.pairs(); ++pair) {
    EXPECT_NEAR(instance.mdp.moves[pair].successors[1].probability,
                instance.features.col(pair).dot(mu), 8 * kU);
  }
}

TEST(Move, SamplesBySuccessorProbability) {
  const Move<double> move{0, {{7, 0.25}, {8, 0}, {9, 0.75}}};
  EXPECT_EQ(move.next_state(0), 7);
  EXPECT_EQ(move.next_state(0.2499), 7);
  EXPECT_EQ(move.next_state(0.25), 9);
}

/// A team that gains 1 in each episode, and notes when it is synchronised.
struct CountingTeam {
  int episode = 0;
  std::vector<int> synchronized;

  void play_episode() { ++episode; }
  [[nodiscard]] double largest_information_gain() const {
    return episode - (synchronized.empty() ? 0 : synchronized.back());
  }
  void synchronize() { synchronized.push_back(episode); }
};

std::vector<int> synchronized_episodes(const SyncRule& rule, int episodes) {
  CountingTeam team;
  const std::size_t count = cooperate(team, rule, episodes);
  EXPECT_EQ(count, team.synchronized.size());
  return team.synchronized;
}

TEST(SyncRule, FiresWhenThePaperSays) {
  EXPECT_THAT(synchronized_episodes(SyncRule::every(4), 13), ElementsAre(4, 8, 12));
  EXPECT_THAT(synchronized_episodes(SyncRule::exponential(10), 1001), ElementsAre(10, 100, 1000));
  EXPECT_THAT(synchronized_episodes(SyncRule::exponential(1.6), 17),
              ElementsAre(1, 2, 4, 6, 10, 16));
  EXPECT_THAT(synchronized_episodes(SyncRule::determinant(9), 10), ElementsAre(3, 6, 9));
  EXPECT_THAT(synchronized_episodes(SyncRule::never(), 10), ElementsAre());
}

TEST(SyncRule, RefusesABaseWhosePowersDoNotGrow) {
  EXPECT_THROW(SyncRule::exponential(1), std::invalid_argument);
  EXPECT_THROW(SyncRule::exponential(0.5), std::invalid_argument);
}

/// Four pairs span less than `dimension`, and one transition's rounding dwarfs the ridge.
void learn_with_no_ridge(Method method, int dimension) {
  Stream stream(1);
  const LinearMdp<double> instance = random_linear_mdp<double>({2, 2, 3, dimension}, stream);
  learn(instance, {method, 50, {.lambda = 1e-20}, SyncRule::every(1)}, stream);
}

TEST(Learning, StopsWhenRoundingSwallowsTheRidge) {
  for (const Method method : {Method::kPhe, Method::kLmc, Method::kUcb}) {
    // The first runs on the vector kernels, and the second does not.
    EXPECT_THROW(learn_with_no_ridge(method, 12), LostRidge);
    EXPECT_THROW(learn_with_no_ridge(method, 32), LostRidge);
  }
}

TEST(Learning, BeatsRandomPlayAndSynchronisesRarely) {
  for_all(6, [](Choices& choices) {
    constexpr int kEpisodes = 2048;
    constexpr int kAgents = 4;
    Stream stream = choices.stream();
    const LinearMdp<double> instance = hard_instance(0.4, draw_best_actions(3, stream));
    const SyncRule rule = preferred_rule(kEpisodes, 4, kAgents);
    const LearningRun<double> run =
        learn(instance,
              {choices.one_of({Method::kPhe, Method::kLmc}), kEpisodes, {.agents = kAgents}, rule},
              stream);
    // Random play loses Δ at each of two steps.
    const double random_regret = random_play_regret(instance.mdp, kAgents, kEpisodes, stream);
    EXPECT_NEAR(random_regret, 0.8 * kAgents * kEpisodes, 6 * 0.4 * sqrt(kAgents * kEpisodes));
    EXPECT_LT(run.group_regret, random_regret / 5);
    EXPECT_GE(run.synchronizations, 3);
    EXPECT_LE(run.synchronizations,
              sqrt(kEpisodes * 3 * 4 * log(1 + kAgents * kEpisodes / 4.0) / rule.parameter));
  });
}

}  // namespace
}  // namespace lemmata::test
