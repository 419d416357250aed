#pragma once

#include "lemmata/engine/run/share.hpp"
#include "lemmata/scenarios/network_settings.hpp"

namespace lemmata {

/// What one seed recorded.
struct NetworkRun {
  cdcpg::CriticsShape critics;
  std::vector<cdcpg::Evaluation> evaluations;
  /// After each iteration, each agent's gain on its own state.
  std::vector<std::vector<double>> gains;
  /// After each iteration, if the model has exact returns. It stops at the first that is −∞.
  std::vector<double> returns;
  std::vector<double> final_gains;
  std::optional<double> final_return;
};

/// How a preset scores parameters. Either may be missing.
template <class T>
struct Scoring {
  std::function<std::optional<double>(const cdcpg::Parameters<T>&)> each_iteration;
  std::function<double(const cdcpg::Parameters<T>&)> at_the_end;
};

/// Runs the plan for each seed.
template <class T>
std::vector<NetworkRun> learn_seeds(const cdcpg::Network<T>& network, const LearningPlan& plan,
                                    const Scoring<T>& scoring, const ScenarioContext& context) {
  const auto own_gains = [](const cdcpg::Parameters<T>& theta) {
    std::vector<double> gains(theta.size());
    for (std::size_t i = 0; i < theta.size(); ++i) gains[i] = to_double(theta[i](0));
    return gains;
  };
  const auto learn = [&](std::size_t seed) {
    const Stream stream = context.stream.fork(seed);
    const auto critics = cdcpg::make_critics(plan.learner, network, plan.critic, stream);
    NetworkRun run;
    const auto observe = [&](const cdcpg::Evaluation& found, const cdcpg::Parameters<T>& theta) {
      if (scoring.each_iteration && run.returns.size() == run.gains.size()) {
        if (const auto value = scoring.each_iteration(theta)) run.returns.push_back(*value);
      }
      run.evaluations.push_back(found);
      run.gains.push_back(own_gains(theta));
      context.advance(1.0 / plan.seeds / plan.schedule.iterations);
    };
    const auto theta = cdcpg::train<T>(network, *critics, plan.schedule, stream, observe);
    run.critics = critics->shape();
    run.final_gains = own_gains(theta);
    if (scoring.at_the_end) run.final_return = scoring.at_the_end(theta);
    return run;
  };
  // One seed of a large run keeps every thread busy, and several would multiply its memory.
  constexpr Index kMostSamplesOfSmallRun = 1'000'000;
  const bool is_small = network.agents() * plan.schedule.critic_samples <= kMostSamplesOfSmallRun;
  const int at_once = is_small ? plan.seeds : ranks().count;
  std::vector<NetworkRun> runs;
  for (int first = 0; first < plan.seeds; first += at_once) {
    const auto next = [&](std::size_t i) { return learn(first + i); };
    std::ranges::move(share(min(at_once, plan.seeds - first), next), std::back_inserter(runs));
  }
  return runs;
}

/// Adds the runs' figures and curves. Throws BadInput if no critic was ever solved.
void summarise_runs(const std::vector<NetworkRun>& runs, const LearningPlan& plan,
                    ScenarioOutput& output);

}  // namespace lemmata
