// The regret of CoopTS on the hard family, over runs that cycle through 7 gaps. The arguments are
// the runs, the agents and the episodes.

#include <benchmark/benchmark.h>

#include "lemmata/coopts/hard_family.hpp"
#include "lemmata/coopts/learning.hpp"

namespace lemmata::bench {
namespace {

constexpr int kGaps = 7;

void regret_sweep(benchmark::State& state, coopts::Method method) {
  const auto runs = static_cast<int>(state.range(0));
  const auto agents = static_cast<int>(state.range(1));
  const auto episodes = static_cast<int>(state.range(2));
  const coopts::LearningSettings settings{.method = method,
                                          .episodes = episodes,
                                          .team = {.agents = agents},
                                          .rule = coopts::preferred_rule(episodes, 4, agents)};
  double regret = 0;
  double synchronizations = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    regret = synchronizations = 0;
    for (int run = 0; run < runs; ++run) {
      Stream stream(run);
      const auto instance = coopts::hard_instance(std::ldexp(0.4, -(run % kGaps)),
                                                  coopts::draw_best_actions(3, stream));
      const coopts::LearningRun<double> result = coopts::learn(instance, settings, stream);
      regret += result.group_regret;
      synchronizations += result.synchronizations;
    }
  }
  state.counters["mean_regret"] = regret / runs;
  state.counters["mean_synchronizations"] = synchronizations / runs;
}

// The size of `lemmata run linear-mdp`, and a batch as wide as one level of the catalogue's sweeps.
void sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Args({8, 2, 4096})->Args({112, 4, 1024})->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(regret_sweep, phe, coopts::Method::kPhe)->Apply(sizes);
BENCHMARK_CAPTURE(regret_sweep, lmc, coopts::Method::kLmc)->Apply(sizes);

}  // namespace
}  // namespace lemmata::bench
