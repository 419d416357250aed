// One seed of CDCPG on LCQ at the paper's budget, with the quadratic critic and real rollouts.
// peers/lcq_run.py has the same constants.

#include <benchmark/benchmark.h>

#include "lemmata/cdcpg/exact_lcq.hpp"
#include "lemmata/cdcpg/models.hpp"
#include "lemmata/cdcpg/policies.hpp"
#include "lemmata/cdcpg/training.hpp"
#include "lemmata/numeric/parallel.hpp"

namespace lemmata::bench {
namespace {

void lcq_run(benchmark::State& state) {
  using namespace cdcpg;
  const LcqSystem<double> system(Graph::path(static_cast<int>(state.range(0))), {});
  const LcqModel<double> model(system.graph, system.lcq);
  const GaussianPolicy<double> policy(model.shape(), 0, system.lcq.policy_std);
  const Network<double> network{model, policy};
  Parameters<double> theta;
  for ([[maybe_unused]] const auto iteration : state) {
    with_threads(1,
                 [&] { theta = train(network, *quadratic_critics(network, {}), {}, Stream(1)); });
  }
  state.counters["final_return"] = exact_return(system, gain_matrix(policy, theta)).value();
}

BENCHMARK(lcq_run)->Arg(9)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lemmata::bench
