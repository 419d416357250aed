// Features of 2,000 samples and their successors, the TD matrix, its solve and its σ_min.
// peers/critic_step.py has the same constants.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "lemmata/cdcpg/critic.hpp"
#include "lemmata/cdcpg/random_features.hpp"
#include "shared_inputs.hpp"

namespace lemmata::bench {
namespace {

constexpr Index kSamples = 2000;
constexpr Index kDimension = 3;
constexpr double kGamma = 0.95;
constexpr double kLambda = 1e-4;
constexpr cdcpg::Splitting<double> kSplitting{
    .sigma = 0.1, .alpha = 0.01, .drift_bound = 4.6, .neighbourhood = kDimension};

void critic_step(benchmark::State& state) {
  const Index m = state.range(0);
  Stream stream(m);
  const auto normal = [&stream](double deviation) -> Matrix<double> {
    return Matrix<double>::NullaryExpr(kDimension, kSamples,
                                       [&] { return deviation * stream.normal(); });
  };
  const Matrix<double> drifts = normal(0.25);
  const Matrix<double> next_drifts = 0.6 * drifts + normal(0.2);
  const Matrix<double> rewards = -drifts.colwise().squaredNorm();
  const Matrix<double> next_rewards = -next_drifts.colwise().squaredNorm();
  const cdcpg::RandomFeatures<double> features{
      kSplitting, cdcpg::draw_basis(m, kDimension, kSplitting.sigma, stream)};
  share(fmt::format("critic_step-{}-drifts", m), drifts);
  share(fmt::format("critic_step-{}-next_drifts", m), next_drifts);
  share(fmt::format("critic_step-{}-frequencies", m), features.basis.frequencies);
  share(fmt::format("critic_step-{}-phases", m), features.basis.phases);

  cdcpg::Critic<double> critic{};
  for ([[maybe_unused]] const auto iteration : state) {
    const cdcpg::Transitions<double> samples{features.inputs(rewards, drifts),
                                             features.inputs(next_rewards, next_drifts),
                                             rewards.transpose()};
    critic = cdcpg::solve_critic(cdcpg::td_system(features.basis, samples, kGamma), kLambda, 0.0);
    benchmark::DoNotOptimize(critic);
  }
  state.counters["sigma_min"] = critic.sigma_min;
  state.counters["weight_norm"] = critic.weights.norm();
}

BENCHMARK(critic_step)->Arg(50)->Arg(256)->Arg(1024)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lemmata::bench
