#include "lemmata/cdcpg/models.hpp"
#include "lemmata/numeric/real.hpp"
#include "lemmata/scenarios/cdcpg_presets.hpp"
#include "lemmata/scenarios/graph_setting.hpp"
#include "lemmata/scenarios/network_learning.hpp"

namespace lemmata {
namespace {

using namespace cdcpg;

template <class T>
BoundedModel<T> read_model(const Graph& graph, const Settings& settings) {
  return {graph, read_coefficients<T>(settings), settings.integer("dimension"),
          settings.number("drift_limit"), settings.number("reward_limit")};
}

/// The return per agent, from `batches` batches of the critics' size.
template <class T>
SampleMean simulate(const Network<T>& network, const Parameters<T>& theta, const LearningPlan& plan,
                    int batches, const ScenarioContext& context) {
  std::vector<double> returns;
  for (int batch = 0; batch < batches; ++batch) {
    const Samples<T> samples =
        sample_occupancy(network, theta, max<Index>(plan.schedule.critic_samples, 2),
                         NextActions::kNone, context.stream.fork("evaluation").fork(batch));
    for (const T& value : sampled_returns(network.model, samples)) {
      returns.push_back(to_double(value));
    }
  }
  return sample_mean(returns);
}

template <class T>
ScenarioOutput run_bounded(const Settings& settings, const ScenarioContext& context) {
  const Graph graph = read_graph(settings);
  const LearningPlan plan =
      read_plan(settings, read_model<double>(graph, settings).shape(), context);
  const Lcq<T> lcq = read_coefficients<T>(settings);
  const BoundedModel<T> model = read_model<T>(graph, settings);
  const TruncatedPolicy<T> policy(model.shape(), plan.policy_radius, lcq.policy_std,
                                  lcq.state_limit, lcq.action_limit, plan.limits);
  const Network<T> network{model, policy};
  const auto score = [&](const Parameters<T>& theta) {
    return simulate(network, theta, plan, settings.integer("evaluation_batches"), context);
  };
  const SampleMean initial = score(initial_parameters(network));
  ScenarioOutput output{.figures = {{"initial_return", initial.mean},
                                    {"initial_return_error", initial.standard_error}}};
  if (plan.schedule.iterations == 0) return output;
  const Scoring<T> scoring{.at_the_end = [&](const auto& theta) { return score(theta).mean; }};
  summarise_runs(learn_seeds(network, plan, scoring, context), plan, output);
  return output;
}

std::vector<Key> bounded_keys() {
  std::vector<Key> keys = network_keys();
  const auto key = [&keys](const char* name) -> Key& {
    return *std::ranges::find(keys, name, &Key::name);
  };
  key("critic").fallback = "rff";
  key("noise_std").fallback = "0.3";
  key("alpha").fallback = "0.1";
  key("action_limit").fallback = "2";
  key("state_limit").help = "The first state, and what a policy sees, are clipped to this";
  const auto positive = NumberRange::closed(1e-3, 1e3);
  keys.insert(keys.end(),
              {{"dimension", "1", "Of each agent's state and action", NumberRange::integers(1, 64)},
               {"drift_limit", "1.5", "No coordinate of a drift is larger", positive},
               {"reward_limit", "4", "r̄", positive},
               {"evaluation_batches", "10", "A return is the mean of this many times M_s samples",
                NumberRange::integers(1, 100)}});
  return keys;
}

}  // namespace

Scenario bounded_network_preset() {
  return {"bounded-network", "CDCPG or a baseline on a model that meets the paper's assumptions.",
          bounded_keys(), [](const Settings& settings, const ScenarioContext& context) {
            return context.tier == Tier::kFast ? run_bounded<double>(settings, context)
                                               : run_bounded<Real>(settings, context);
          }};
}

}  // namespace lemmata
