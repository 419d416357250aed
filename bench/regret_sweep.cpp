// The regret of 4 agents over 1,024 episodes on the hard family, for 7 gaps and 16 seeds.
// peers/regret_sweep.py has the same constants.

#include <benchmark/benchmark.h>

#include "lemmata/coopts/hard_family.hpp"
#include "lemmata/coopts/learning.hpp"

namespace lemmata::bench {
namespace {

constexpr int kAgents = 4;
constexpr int kEpisodes = 1024;
constexpr int kGaps = 7;
constexpr int kSeeds = 16;

void regret_sweep(benchmark::State& state, coopts::Method method) {
  const coopts::LearningSettings settings{.method = method,
                                          .episodes = kEpisodes,
                                          .team = {.agents = kAgents},
                                          .rule = coopts::preferred_rule(kEpisodes, 4, kAgents)};
  double regret = 0;
  double synchronizations = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    regret = synchronizations = 0;
    for (int run = 0; run < kGaps * kSeeds; ++run) {
      Stream stream(run);
      const auto instance = coopts::hard_instance(std::ldexp(0.4, -(run % kGaps)),
                                                  coopts::draw_best_actions(3, stream));
      const coopts::LearningRun<double> result = coopts::learn(instance, settings, stream);
      regret += result.group_regret;
      synchronizations += result.synchronizations;
    }
  }
  state.counters["mean_regret"] = regret / (kGaps * kSeeds);
  state.counters["mean_synchronizations"] = synchronizations / (kGaps * kSeeds);
}

BENCHMARK_CAPTURE(regret_sweep, phe, coopts::Method::kPhe)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(regret_sweep, lmc, coopts::Method::kLmc)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lemmata::bench
