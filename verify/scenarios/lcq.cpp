#include <fmt/format.h>

#include "lemmata/cdcpg/exact_lcq.hpp"
#include "lemmata/cdcpg/models.hpp"
#include "lemmata/numeric/real.hpp"
#include "lemmata/scenarios/cdcpg_presets.hpp"
#include "lemmata/scenarios/graph_setting.hpp"
#include "lemmata/scenarios/network_learning.hpp"

namespace lemmata {
namespace {

using namespace cdcpg;

/// Exact figures take dense solves, whose cost grows like the cube of the agents.
template <class T>
constexpr int kMostExactAgents = Fast<T> ? 256 : 64;

template <class T>
std::optional<double> return_of(const LcqSystem<T>& system, const Matrix<T>& gain) {
  const std::optional<T> value = exact_return(system, gain);
  return value ? std::optional(to_double(*value)) : std::nullopt;
}

Figure number_or(std::string name, std::optional<double> value, const char* otherwise) {
  if (value) return {std::move(name), *value};
  return {std::move(name), otherwise};
}

template <class T>
std::vector<Figure> exact_figures(const LcqSystem<T>& system, const Settings& settings) {
  const Matrix<T> p = solve_riccati(system.regulator);
  const T gain = (0 - system.regulator.greedy_gain(p).trace()) / system.graph.agents();  // Not −0.
  // The return is flat at its best, so gains found in doubles serve both tiers.
  const std::optional<Vector<double>> gains =
      best_diagonal_gains({system.graph, read_coefficients<double>(settings)});
  const auto best = gains ? return_of<T>(system, gains->cast<T>().asDiagonal()) : std::nullopt;
  return {{"reference_return", to_double(system.return_at_cost(p))},
          {"mean_diagonal_gain", to_double(gain)},
          number_or("best_diagonal_return", best, "no stabilising diagonal gains were found")};
}

/// The exact returns beside the levels that `figures` gives.
Plot return_plot(const Curves& curves, const std::vector<Figure>& figures) {
  Plot plot = to_plots({curves.step_name, curves.steps, {curves.quantities.front()}}).front();
  plot.title = "Exact return, beside the best";
  for (const Figure& figure : figures) {
    const auto* level = std::get_if<double>(&figure.value);
    if (level == nullptr) continue;
    if (figure.name != "reference_return" && figure.name != "best_diagonal_return") continue;
    plot.series.push_back(
        {figure.name, Series::Style::kPredicted, {{1, *level}, {curves.steps.back(), *level}}});
  }
  return plot;
}

template <class T>
Scoring<T> exact_scoring(const LcqSystem<T>& system, const Policy<T>& policy) {
  const auto score = [&system, &policy](const Parameters<T>& theta) {
    return return_of(system, gain_matrix(policy, theta));
  };
  const auto final_score = [score](const Parameters<T>& theta) {
    if (const std::optional<double> value = score(theta)) return *value;
    throw BadInput(
        "the run diverged: its final gains do not stabilise the model, so their return is −∞. Try "
        "a smaller step, a stabilising initial_gain, or other gain_min and gain_max.");
  };
  return {score, final_score};
}

template <class T>
ScenarioOutput run_lcq(const Settings& settings, const ScenarioContext& context) {
  const Graph graph = read_graph(settings);
  const Lcq<T> lcq = read_coefficients<T>(settings);
  std::optional<LearningPlan> plan;
  if (settings.integer("iterations") > 0) {
    const LcqModel<double> outline(graph, read_coefficients<double>(settings));
    plan = read_plan(settings, outline.shape(), context);
  }
  ScenarioOutput output;
  std::optional<LcqSystem<T>> system;
  if (graph.agents() <= kMostExactAgents<T>) {
    output.figures = exact_figures(system.emplace(graph, lcq), settings);
  } else {
    output.figures = {
        {"exact_figures", fmt::format("left out above {} agents", kMostExactAgents<T>)}};
  }
  if (!plan) return output;

  const LcqModel<T> model(graph, lcq);
  const GaussianPolicy<T> policy(model.shape(), plan->policy_radius, lcq.policy_std, plan->limits);
  const Network<T> network{model, policy};
  const Scoring<T> scoring = system ? exact_scoring<T>(*system, policy) : Scoring<T>{};
  if (system) {
    output.figures.push_back(number_or("initial_return",
                                       scoring.each_iteration(initial_parameters(network)),
                                       "the initial gains do not stabilise the model"));
  }
  summarise_runs(learn_seeds(network, *plan, scoring, context), *plan, output);
  if (output.curves.quantities.front().name == "return") {
    output.plots = {return_plot(output.curves, output.figures)};
  }
  return output;
}

}  // namespace

Scenario lcq_preset() {
  return {"lcq", "CDCPG or a baseline on the linear-coupled-quadratic benchmark, scored exactly.",
          network_keys(), [](const Settings& settings, const ScenarioContext& context) {
            return context.tier == Tier::kFast ? run_lcq<double>(settings, context)
                                               : run_lcq<Real>(settings, context);
          }};
}

}  // namespace lemmata
