#include <fmt/format.h>

#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/catalogue/coopts/ranking.hpp"
#include "lemmata/catalogue/coopts/tier_checks.hpp"
#include "lemmata/neural/building.hpp"
#include "lemmata/neural/chain.hpp"

namespace lemmata::coopts {
namespace {

using enum neural::Method;

constexpr Entrant kRandom;

Arena chain_arena(int length, int agents, int steps) {
  const neural::Spaces spaces = neural::Chain(length).spaces();
  const int episodes = steps / (agents * spaces.horizon);
  return {
      .name = fmt::format("n{}_m{}", length, agents),
      .environments = [=] { return neural::Chain::team(length, agents); },
      .team = {.episodes = episodes, .rule = neural::determinant_rule(spaces, agents, episodes)},
      .scores = {"mean return", "final return"},
      .score =
          [](const neural::Training& training) {
            return std::vector{training.returns.mean(), training.final_return()};
          }};
}

const std::vector<neural::Weather>& climates() {
  static const std::vector<neural::Weather> kClimates = neural::synthetic_climates();
  return kClimates;
}

/// The scores are the mean over the climates, and then each, in the order of climates().
Arena office_arena(bool federated) {
  Arena arena{.name = "office",
              .environments = [] { return neural::offices({}, climates(), 4); },
              .team = neural::office_team(),
              .scores = {"mean return", "hot humid", "hot dry", "cold humid", "cold dry"},
              .score =
                  [](const neural::Training& training) {
                    std::vector scores{training.evaluation.mean()};
                    scores.insert(scores.end(), training.evaluation.begin(),
                                  training.evaluation.end());
                    return scores;
                  }};
  arena.team.federated = federated;
  return arena;
}

Check office_ranking(bool federated, const std::vector<std::string>& scores) {
  const std::vector<Entrant> baselines{kDqn, kDoubleDqn, kBootstrapped, kNoisyNet, kRandom};
  Tournament tournament{.entrants = {kPhe, kLmc},
                        .arenas = {office_arena(federated)},
                        .learning_rates = {4e-4, 1.6e-3, 6.4e-3}};
  tournament.entrants.insert(tournament.entrants.end(), baselines.begin(), baselines.end());
  std::vector<Ranking> rankings(scores.size(), {"office", "", {kPhe, kLmc}, baselines});
  for (std::size_t i = 0; i < scores.size(); ++i) rankings[i].score = scores[i];
  return ranking(tournament, rankings);
}

Control random_above_dqn(const Arena& arena) {
  return {"Random actions rank above DQN.",
          {ranking({.entrants = {kDqn, kRandom}, .arenas = {arena}},
                   {{arena.name, "mean return", {kRandom}, {kDqn}}})}};
}

std::vector<Gate> office_gates() {
  return {{.figure = "office.random", .relative = 0.1}, {.figure = "office.lmc", .relative = 0.3}};
}

constexpr const char* kOfficeHypotheses =
    "Four agents learn for 16 days each and synchronise daily, under synthetic climates in place "
    "of the paper's four cities. A score is the greedy policy's mean return over 24 days. The grid "
    "of actions (3 levels in 5 zones) and the hyperparameters are ours. LMC takes four training "
    "steps to the others' one.";

}  // namespace

Claim deep_chain() {
  constexpr int kSteps = 15'000;
  const Tournament tournament{
      .entrants = {kPhe, kLmc, kDqn, kDoubleDqn, kBootstrapped, kNoisyNet, kNeuralTs, kNeuralUcb,
                   kLinTs, kLinUcb},
      .arenas = {chain_arena(25, 3, kSteps), chain_arena(25, 2, kSteps), chain_arena(10, 3, 10'000),
                 chain_arena(50, 3, kSteps), chain_arena(75, 3, kSteps)},
      .learning_rates = {2.5e-5, 1e-4, 4e-4, 1.6e-3}};
  const std::vector<Ranking> rankings{
      {"n25_m3", "mean return", {kPhe, kLmc}, {kDqn, kDoubleDqn, kBootstrapped, kNoisyNet}},
      {"n25_m2", "mean return", {kPhe, kBootstrapped}, {kDqn, kDoubleDqn, kNoisyNet}},
      {"n10_m3", "mean return", {kPhe, kLmc, kNeuralTs, kNeuralUcb}, {kLinTs, kLinUcb}}};
  return {.id = "coopts/deep-chain",
          .title = "With neural networks, PHE and LMC lead on the N-chain",
          .source = "CoopTS, Figures 1a, 1b, 4 and 7",
          .basis = Basis::kReplication,
          .statement =
              "On 25 states with three agents, PHE and LMC earn more than DQN, Double DQN, "
              "Bootstrapped DQN and NoisyNet. With two agents, PHE and Bootstrapped DQN earn more "
              "than the other three baselines. On 10 states the linear bandit methods trail the "
              "neural ones. Chains of 50 and 75 states are shown too, and not judged.",
          .hypotheses =
              "The methods are tuned on 25 states with three agents. A run has 15,000 steps in all "
              "(10,000 on 10 states) under the determinant rule, and "
              "is scored by its mean return over all episodes. What is not tuned is as in the "
              "authors' code, where LMC takes four training steps to the others' one.",
          .expect = Expect::kOpen,
          .least_effort = Effort::kThorough,
          .checks = {ranking(tournament, rankings), training_steps_agree()},
          .control = random_above_dqn(chain_arena(10, 3, 10'000)),
          .gates = {{"n10_m3.phe", 0.75}, {"n25_m3.phe", 1.5}}};
}

Claim building() {
  return {.id = "coopts/building",
          .title = "PHE and LMC control the building best in every climate",
          .source = "CoopTS, Figures 2 and 14",
          .basis = Basis::kReplication,
          .statement =
              "In each of four climates, the small office has a higher return under PHE and "
              "under LMC than under DQN, Double DQN, Bootstrapped DQN, NoisyNet or random "
              "actions.",
          .hypotheses = kOfficeHypotheses,
          .expect = Expect::kOpen,
          .least_effort = Effort::kThorough,
          .checks = {office_ranking(false, {"hot humid", "hot dry", "cold humid", "cold dry"}),
                     training_steps_agree()},
          .control = random_above_dqn(office_arena(false)),
          .gates = office_gates()};
}

Claim federated() {
  return {
      .id = "coopts/federated",
      .title = "PHE and LMC still lead when agents share only their weights",
      .source = "CoopTS, Algorithm 4 and Figure 1d",
      .basis = Basis::kReplication,
      .statement =
          "When agents in different environments average their networks and share no "
          "transitions, PHE and LMC have a higher return than DQN, Double DQN, Bootstrapped DQN, "
          "NoisyNet and random actions. The paper shows this on Super Mario. It is tested here "
          "on the building, so the outcome says nothing of that figure itself.",
      .hypotheses = kOfficeHypotheses,
      .expect = Expect::kOpen,
      .least_effort = Effort::kThorough,
      .checks = {office_ranking(true, {"mean return"}), training_steps_agree()},
      .control = random_above_dqn(office_arena(true)),
      .gates = office_gates()};
}

}  // namespace lemmata::coopts
