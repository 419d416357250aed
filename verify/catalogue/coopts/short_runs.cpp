#include "lemmata/catalogue/coopts/tier_checks.hpp"
#include "lemmata/coopts/environments.hpp"
#include "lemmata/coopts/hard_family.hpp"
#include "lemmata/coopts/learning.hpp"
#include "lemmata/engine/search.hpp"

namespace lemmata::coopts {
namespace {

enum class Family { kHard, kRandom, kChain };

Case short_run(Choices& choices) {
  const auto whole = [&choices](int low, int high) -> double { return choices.integer(low, high); };
  return {{"family", whole(0, 2)},
          {"lmc", whole(0, 1)},
          {"K", whole(1, 16)},
          {"M", whole(1, 3)},
          {"zeta", choices.one_of({0.0, 0.0, 0.125})},
          {"seed", whole(0, 1 << 30)}};
}

template <class T>
LinearMdp<T> instance_of(Family family, Stream& stream) {
  if (family == Family::kHard)
    return hard_instance<T>(stream.uniform(0.05, 0.5), draw_best_actions(3, stream));
  if (family == Family::kChain) return chain<T>(2);
  return random_linear_mdp<T>(
      {.states = 3, .actions = 3, .horizon = 2, .dimension = 2 + stream.below(3)}, stream);
}

template <class T>
void compare_runs(Trial<T>& trial) {
  const int episodes = trial.integer("K");
  const int agents = trial.integer("M");
  Stream stream(trial.integer("seed"));
  LinearMdp<T> instance = instance_of<T>(static_cast<Family>(trial.integer("family")), stream);
  if (trial.scalar("zeta") > 0)
    misspecify(instance, trial.scalar("zeta"), agents, stream.fork("agents"));
  const LearningRun<T> run =
      learn(instance,
            {.method = trial.integer("lmc") == 1 ? Method::kLmc : Method::kPhe,
             .episodes = episodes,
             .team = {.agents = agents},
             .rule = preferred_rule(episodes, instance.dimension(), agents)},
            stream);
  const int played = agents * episodes;
  const int horizon = instance.mdp.horizon;
  trial.tiers_agree("group_regret", run.group_regret, {horizon * played, 16 * horizon + played});
  trial.tiers_agree("synchronizations", T(run.synchronizations), {episodes, 0});
}

}  // namespace

Check short_runs_agree() {
  return search(
      {.name = "short_runs",
       .method =
           "Runs of up to 16 episodes and 3 agents, on each kind of environment, have the same "
           "regret and synchronisations in both tiers, from the same draws.",
       .generate = short_run,
       .statement = Statement::uncertified([](auto& trial) { compare_runs(trial); }),
       .cases = budget(40),
       .reference_cases = budget(40)});
}

}  // namespace lemmata::coopts
