#include "lemmata/scenarios/coopts_presets.hpp"

#include <fmt/format.h>

#include "lemmata/coopts/hard_family.hpp"
#include "lemmata/scenarios/linear_agents.hpp"
#include "lemmata/scenarios/tabular_mdp.hpp"

namespace lemmata {
namespace {

/// Refuses a setting that would otherwise be ignored.
void require_fixed(const Settings& settings, const std::string& name, int value,
                   std::string_view where) {
  if (!settings.given(name) || settings.text(name) == "auto" || settings.integer(name) == value)
    return;
  throw settings.value(name).error(
      fmt::format("{} is {} {}, not {}.", name, value, where, settings.text(name)));
}

/// The noise must be able to lift an untried action to the values of the tried ones, up to H.
LinearProblem scaled_to(int horizon) {
  return {.sigma = max(1.0, horizon / 4.0), .bonus = 1.0 * horizon, .episodes = 4096};
}

LinearProblem linear_problem(const Settings& settings) {
  const int horizon = settings.integer("horizon");
  LinearProblem problem = scaled_to(horizon);
  if (settings.text("family") == "hard") {
    problem.shape = {.states = 2, .actions = 4, .horizon = horizon, .dimension = 4};
    for (const auto& [name, value] : {std::pair{"states", 2}, {"actions", 4}, {"dimension", 4}}) {
      require_fixed(settings, name, value, "in the hard family");
    }
    return problem.made_by(
        [horizon, gap = settings.number("gap")]<class T>(const T& /*zero*/, Stream& stream) {
          return coopts::hard_instance<T>(gap, coopts::draw_best_actions(horizon, stream));
        });
  }
  if (settings.given("gap")) throw settings.value("gap").error("gap needs family = hard.");
  problem.shape = {settings.integer("states"), settings.integer("actions"), horizon,
                   settings.integer("dimension")};
  return problem.made_by([shape = problem.shape]<class T>(const T& /*zero*/, Stream& stream) {
    return coopts::random_linear_mdp<T>(shape, stream);
  });
}

LinearProblem chain_problem(const Settings& settings) {
  const int length = settings.integer("length");
  require_fixed(settings, "horizon", length + 8, "on a chain of this length");
  require_fixed(settings, "dimension", 2 * length, "on a chain of this length");
  LinearProblem problem{
      .shape = {.states = length, .actions = 2, .horizon = length + 8, .dimension = 2 * length},
      .one_hot = true,
      .sigma = 3,
      .bonus = 10,
      .episodes = max(4000, 80 * length * length)};
  if (settings.text("method") == "ucb") problem.episodes *= 3;
  // Greedy agents either stumble on the reward in their first episodes or never do. On a short
  // chain about one run in twenty does, and only many seeds show that mean.
  if (settings.text("method") == "greedy" && length <= 16) problem.seeds = 128;
  return problem.made_by([length]<class T>(const T& /*zero*/, Stream& /*stream*/) {
    return coopts::chain<T>(length);
  });
}

LinearProblem tabular_problem(const Settings& settings) {
  const coopts::Mdp<double> mdp = read_tabular_mdp<double>(settings);
  LinearProblem problem = scaled_to(mdp.horizon);
  problem.shape = {mdp.states, mdp.actions, mdp.horizon, mdp.pairs()};
  problem.one_hot = true;
  return problem.made_by([&settings]<class T>(const T& /*zero*/, Stream& /*stream*/) {
    return coopts::LinearMdp<T>{read_tabular_mdp<T>(settings)};
  });
}

Scenario preset(std::string name, std::string summary, std::vector<Key> keys,
                LinearProblem (*problem)(const Settings&)) {
  return {std::move(name), std::move(summary), with_agent_keys(std::move(keys)),
          [problem](const Settings& settings, const ScenarioContext& context) {
            return run_linear_agents(problem(settings), settings, context);
          }};
}

}  // namespace

Scenario linear_mdp_preset() {
  return preset("linear-mdp", "CoopTS on a linear MDP, drawn afresh for each seed.",
                {Key::choice("family", {"random", "hard"},
                             "Random mixtures, or the two-state family with one gap"),
                 {"dimension", "4", "d", up_to(4096)},
                 {"horizon", "3", "H", up_to(10'000)},
                 {"states", "6", "Of a random MDP", up_to(10'000)},
                 {"actions", "4", "Of a random MDP", up_to(10'000)},
                 {"gap", "0.2", "Δ of the hard family", NumberRange::closed(0, 0.5)}},
                linear_problem);
}

Scenario chain_preset() {
  return preset(
      "chain", "CoopTS on the N-chain, whose optimal return is 10.",
      {{"length", "10", "N, the states", NumberRange::integers(2, 1000)},
       {"horizon", "auto", "It is always N + 8", up_to(10'000), {"auto"}},
       {"dimension", "auto", "It is always 2N: the features are one-hot", up_to(10'000), {"auto"}}},
      chain_problem);
}

Scenario tabular_preset() {
  return preset(
      "tabular", "CoopTS on your own tabular MDP, from a scenario file.",
      {{"transitions", "",
        "Probabilities by [state][action][next state], or a list of those by step"},
       {"rewards", "", "Numbers in [0, 1] by [state][action], or a list of those by step"},
       {"horizon", "auto", "H; auto counts the steps that are given", up_to(10'000), {"auto"}},
       {"start", "1", "The first state, counting from 1", up_to(1'000'000)}},
      tabular_problem);
}

}  // namespace lemmata
