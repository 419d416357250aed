#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/catalogue/coopts/tier_checks.hpp"
#include "lemmata/coopts/hard_family.hpp"
#include "lemmata/coopts/learning.hpp"
#include "lemmata/engine/rate.hpp"

namespace lemmata::coopts {
namespace {

constexpr int kRegretHorizon = 3;
constexpr int kGaps = 7;

/// The group regret of some way of playing an instance.
using Play =
    std::function<double(const LinearMdp<double>&, int agents, int episodes, const Stream&)>;

enum class Communication { kDeterminantRule, kNone };

Play coopts(Method method, Communication communication) {
  return [=](const LinearMdp<double>& instance, int agents, int episodes, const Stream& stream) {
    const SyncRule rule = communication == Communication::kNone
                              ? SyncRule::never()
                              : preferred_rule(episodes, instance.dimension(), agents);
    const LearningSettings settings{
        .method = method, .episodes = episodes, .team = {.agents = agents}, .rule = rule};
    return learn(instance, settings, stream).group_regret;
  };
}

double random_play(const LinearMdp<double>& instance, int agents, int episodes,
                   const Stream& stream) {
  return random_play_regret(instance.mdp, agents, episodes, stream);
}

/// The grid is fixed. Were the gap tied to 1/√(MK), random play would show the rate too.
double regret_at_gap(const Play& play, int gap_number, int agents, int episodes, Stream& stream) {
  const double gap = std::ldexp(0.4, -gap_number);
  return play(hard_instance(gap, draw_best_actions(kRegretHorizon, stream)), agents, episodes,
              stream);
}

// The ends of a range decide its slope, and small sizes are cheap: runs are spent accordingly.

Check in_episodes(const std::string& name, const Play& play) {
  return rate(
      {.name = name,
       .method = "Exact group regret of 4 agents, with a separate run for each K.",
       .size_label = "K",
       .value_label = "worst mean group regret",
       .measure = [play](int episodes, int gap,
                         Stream& stream) { return regret_at_gap(play, gap, 4, episodes, stream); },
       .variants = kGaps,
       .exponent = 0.5,
       .design = {.quick = {{{64, 200}, {256, 50}, {1024, 24}, {4096, 24}}, 0.25},
                  .standard = {{{256, 400}, {1024, 64}, {4096, 32}, {16384, 64}}, 0.1},
                  .thorough = {{{256, 800}, {1024, 200}, {4096, 100}, {16384, 200}}, 0.1}}});
}

Rate in_agents(const std::string& name, const Play& play) {
  return {
      .name = name,
      .method = "Exact group regret of M agents over 2,048 episodes.",
      .size_label = "M",
      .value_label = "worst mean group regret",
      .measure = [play](int agents, int gap,
                        Stream& stream) { return regret_at_gap(play, gap, agents, 2048, stream); },
      .variants = kGaps,
      .exponent = 0.5,
      .design = {
          .quick = {{{1, 64}, {2, 16}, {4, 16}, {16, 24}}, 0.25},
          .standard = {{{1, 400}, {2, 100}, {4, 32}, {8, 16}, {16, 32}, {32, 64}}, 0.1},
          .thorough = {{{1, 800}, {2, 400}, {4, 100}, {8, 100}, {16, 100}, {32, 200}}, 0.1}}};
}

/// Agents that never talk are independent, so their sum varies little, and few runs are needed.
Check in_isolated_agents(const std::string& name, Method method) {
  Rate definition = in_agents(name, coopts(method, Communication::kNone));
  for (Rate::Design* design :
       {&definition.design.quick, &definition.design.standard, &definition.design.thorough}) {
    design->levels = {{1, 48}, {design->levels.back().size, 8}};
  }
  return rate(definition);
}

constexpr const char* kSetting =
    " It is tested on a linear MDP with d = 4 and H = 3, as the worst mean over the gaps "
    "0.4·2^(−j), j = 0, …, 6, with λ = 1, N = 4, σ = 1 (PHE) and β = ½ (LMC). The theorems' own σ, "
    "β and N are far larger, and a slope over a finite range cannot refute an Õ bound.";

}  // namespace

Claim regret_in_episodes() {
  return {
      .id = "coopts/regret-in-episodes",
      .title = "Group regret grows like √K, at practical parameters",
      .source = "CoopTS, Theorems 4.2 and 4.4, Remark 4.3",
      .basis = Basis::kDerived,
      .statement = std::string("Under the determinant rule with γ = K/(dM), the group regret of "
                               "CoopTS-PHE and of CoopTS-LMC grows like √K in the episodes.") +
                   kSetting,
      .hypotheses = "A linear MDP with ‖φ‖ ≤ 1 and rewards in [0, 1], and λ = 1.",
      .checks = {in_episodes("phe", coopts(Method::kPhe, Communication::kDeterminantRule)),
                 in_episodes("lmc", coopts(Method::kLmc, Communication::kDeterminantRule)),
                 phe_has_its_law(), lmc_has_its_law(), short_runs_agree()},
      .control = {"The same rate for agents that play at random.",
                  {in_episodes("random", random_play)}},
      .gates = {{.figure = "phe.slope", .absolute = 0.1}, {.figure = "lmc.slope", .absolute = 0.1}},
  };
}

Claim regret_in_agents() {
  return {
      .id = "coopts/regret-in-agents",
      .title = "Group regret grows like √M, at practical parameters",
      .source = "CoopTS, Theorems 4.2 and 4.4, Remark 4.3",
      .basis = Basis::kDerived,
      .statement =
          std::string("Under the determinant rule with γ = K/(dM) ≥ 1, the group regret of "
                      "CoopTS-PHE and of CoopTS-LMC grows like √M in the agents.") +
          kSetting,
      .hypotheses = "A linear MDP with ‖φ‖ ≤ 1 and rewards in [0, 1], and λ = 1.",
      .checks = {rate(in_agents("phe", coopts(Method::kPhe, Communication::kDeterminantRule))),
                 rate(in_agents("lmc", coopts(Method::kLmc, Communication::kDeterminantRule))),
                 phe_has_its_law(), lmc_has_its_law(), short_runs_agree()},
      .control = {"The same rate for agents that never communicate.",
                  {in_isolated_agents("phe", Method::kPhe),
                   in_isolated_agents("lmc", Method::kLmc)}},
      .gates = {{.figure = "phe.slope", .absolute = 0.17},
                {.figure = "lmc.slope", .absolute = 0.17}},
  };
}

}  // namespace lemmata::coopts
