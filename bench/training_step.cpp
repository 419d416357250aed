// Training steps of a deep Q-network with three hidden layers: the targets, the gradient and the
// optimiser's step. The arguments are the inputs, the width, the actions and the batch.

#include <benchmark/benchmark.h>

#include "lemmata/neural/q_function.hpp"
#include "shared_inputs.hpp"

namespace lemmata::bench {
namespace {

constexpr int kSteps = 100;
constexpr int kBatches = 10;

std::vector<neural::Minibatch> random_batches(const neural::Spaces& spaces, int size) {
  Stream stream(1);
  std::vector<neural::Minibatch> batches(kBatches, {spaces.observations, size});
  Matrix<double> all(2 * spaces.observations + 3, kBatches * size);
  for (int b = 0; b < kBatches; ++b) {
    neural::Minibatch& batch = batches[b];
    for (double& x : batch.states.reshaped()) x = stream.normal();
    for (double& x : batch.next.reshaped()) x = stream.normal();
    for (int& action : batch.actions) action = stream.below(spaces.actions);
    for (double& reward : batch.rewards) reward = stream.uniform();
    for (double& continues : batch.continues) continues = stream.uniform() < 0.9 ? 1 : 0;
    all.middleCols(b * size, size) << batch.states, batch.next,
        batch.actions.cast<double>().transpose(), batch.rewards.transpose(),
        batch.continues.transpose();
  }
  share("transitions", all);
  return batches;
}

void training_step(benchmark::State& state, neural::Method method) {
  const auto argument = [&state](int i) { return static_cast<int>(state.range(i)); };
  const neural::Spaces spaces{argument(0), argument(2), 1};
  const neural::AgentSettings settings{.method = method,
                                       .hidden = std::vector<int>(3, argument(1)),
                                       .learning_rate = 1e-3,
                                       .batch = argument(3),
                                       .langevin = {.beta = 1e12}};
  const std::vector<neural::Minibatch> batches = random_batches(spaces, settings.batch);
  const auto fresh = [&] {
    return neural::QFunction<double>(settings, spaces, Stream(2), Stream(3));
  };
  const Vector<double> start = fresh().parameters(0);
  share("weights", start);
  for ([[maybe_unused]] const auto iteration : state) {
    neural::QFunction<double> q = fresh();
    for (int step = 1; step < kSteps; ++step) q.train(batches[step % kBatches]);
    state.counters["mean_error"] = q.train(batches[0]).mean();
    state.counters["distance"] = (q.parameters(0) - start).norm();
  }
}

// The networks of the 25-state chain and of the building.
void sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Args({25, 32, 2, 32})->Args({10, 32, 243, 32})->Unit(benchmark::kMillisecond);
}

// The first two are one job. Its peer is PyTorch with autograd, and then with none.
BENCHMARK_CAPTURE(training_step, autograd, neural::Method::kDqn)->Apply(sizes);
BENCHMARK_CAPTURE(training_step, adam, neural::Method::kDqn)->Apply(sizes);
BENCHMARK_CAPTURE(training_step, sgld, neural::Method::kLmc)->Apply(sizes);

}  // namespace
}  // namespace lemmata::bench
