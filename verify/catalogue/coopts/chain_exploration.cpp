#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/catalogue/coopts/tier_checks.hpp"
#include "lemmata/coopts/environments.hpp"
#include "lemmata/coopts/learning.hpp"
#include "lemmata/engine/mean.hpp"

namespace lemmata::coopts {
namespace {

constexpr double kSigma = 3;

LearningRun<double> play_chain(double length, Method method, int agents, int episodes,
                               bool communicate, const Stream& stream) {
  const LinearMdp<double> instance = chain<double>(static_cast<int>(length));
  return learn(instance,
               {.method = method,
                .episodes = episodes,
                .team = {.agents = agents},
                .rule = communicate ? preferred_rule(episodes, instance.dimension(), agents)
                                    : SyncRule::never(),
                .sigma = kSigma,
                .beta = 1 / (2 * square(kSigma))},
               stream);
}

/// The chance of ending above 9.5 of 10 lies in `band`. Quick effort takes a shorter chain.
Check solves(const std::string& name, Method method, Band band, const PerEffort<int>& runs) {
  const auto on_length = [&](double length) {
    const auto solved = [method](double states, Stream& stream) {
      // Greedy agents settle within their first episodes.
      const double episodes = method == Method::kGreedy ? 200 : 80 * square(states);
      return play_chain(states, method, 2, static_cast<int>(episodes), true, stream).final_return >
             9.5;
    };
    return probability(
        {.name = name,
         .method = "The chance that two agents end with an exact mean return above 9.5, on 10 "
                   "states (5 at quick effort).",
         .point_label = "length",
         .value_label = "chance of solving the chain",
         .points = {length},
         .measure = solved,
         .predicted = [band](double /*length*/) { return band; },
         .runs = runs});
  };
  Check check = on_length(10);
  check.run = [full = check.run, quick = on_length(5).run](const Context& context) {
    return (context.effort == Effort::kQuick ? quick : full)(context);
  };
  return check;
}

constexpr Band kUsually{0.5, 1};

Check sharing_helps(bool communicate) {
  const auto ratio = [communicate](double agents, Stream& stream) {
    const auto regret = [&](bool together) {
      return play_chain(5, Method::kPhe, static_cast<int>(agents), 600, together,
                        Stream(stream.word()))
          .group_regret;
    };
    const double together = regret(communicate);
    return together / regret(false);
  };
  return mean(
      {.name = "communication",
       .method = "The group regret of PHE agents under the determinant rule, over that of as many "
                 "who never synchronise, on 5 states and 600 episodes. It must be under ½.",
       .point_label = "M",
       .value_label = "mean ratio of regrets",
       .points = {8},
       .measure = ratio,
       .predicted =
           [](double /*agents*/) {
             return Band{0, 0.5};
           },
       .runs = {32, 48, 200}});
}

}  // namespace

Claim chain_exploration() {
  return {
      .id = "coopts/chain-exploration",
      .title = "Randomised exploration solves the N-chain",
      .source = "CoopTS, section 5.1, with linear agents",
      .basis = Basis::kDerived,
      .statement =
          "On the chain, whose optimal return is 10, CoopTS-PHE (σ = 3) and CoopTS-LMC (β = 1/18) "
          "with one-hot features and N = 4 reach the optimum. Greedy agents rarely do, and "
          "communication more than halves the group regret.",
      .hypotheses =
          "The chain pays a little at its near end and much at its far end, which only a long run "
          "of right steps reaches.",
      .checks = {solves("phe", Method::kPhe, kUsually, {40, 40, 200}),
                 solves("lmc", Method::kLmc, kUsually, {40, 40, 200}),
                 solves("greedy", Method::kGreedy, {0, 0.25}, {600, 1000, 5000}),
                 sharing_helps(true), short_runs_agree()},
      .control =
          {"Greedy agents reach the optimum; and agents that never synchronise halve the regret.",
           {solves("greedy", Method::kGreedy, kUsually, {200, 200, 200}), sharing_helps(false)}},
      .gates = {{.figure = "phe.at_5", .absolute = 0.1},
                {.figure = "lmc.at_5", .absolute = 0.15},
                {.figure = "communication.at_8", .relative = 0.3}},
  };
}

}  // namespace lemmata::coopts
