// Features of 2,000 samples and their successors, the TD matrix, its solve and its σ_min, in
// doubles and at 256 bits. peers/critic_step.py has the same constants.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "lemmata/cdcpg/critic.hpp"
#include "lemmata/cdcpg/random_features.hpp"
#include "lemmata/numeric/real.hpp"
#include "shared_inputs.hpp"

namespace lemmata::bench {
namespace {

constexpr Index kSamples = 2000;
constexpr Index kDimension = 3;
constexpr double kSigma = 0.1;
constexpr double kGamma = 0.95;
constexpr double kLambda = 1e-4;

template <class T>
void measure(benchmark::State& state) {
  const Index m = state.range(0);
  const cdcpg::Splitting<T> splitting{
      .sigma = kSigma, .alpha = 0.01, .drift_bound = 4.6, .neighbourhood = kDimension};
  Stream stream(m);
  const auto normal = [&stream](double deviation) -> Matrix<double> {
    return Matrix<double>::NullaryExpr(kDimension, kSamples,
                                       [&] { return deviation * stream.normal(); });
  };
  const auto shared = [m](std::string_view name, const Matrix<double>& values) -> Matrix<T> {
    share(fmt::format("critic_step-{}-{}", m, name), values);
    return values.cast<T>();
  };
  const Matrix<double> first = normal(0.25);
  const Matrix<T> drifts = shared("drifts", first);
  const Matrix<T> next_drifts = shared("next_drifts", 0.6 * first + normal(0.2));
  const Matrix<T> rewards = -drifts.colwise().squaredNorm();
  const Matrix<T> next_rewards = -next_drifts.colwise().squaredNorm();
  const cdcpg::CosineBasis<double> basis = cdcpg::draw_basis(m, kDimension, kSigma, stream);
  const cdcpg::RandomFeatures<T> features{
      splitting, {shared("frequencies", basis.frequencies), shared("phases", basis.phases)}};

  cdcpg::Critic<T> critic{};
  for ([[maybe_unused]] const auto iteration : state) {
    const cdcpg::Transitions<T> samples{features.inputs(rewards, drifts),
                                        features.inputs(next_rewards, next_drifts),
                                        rewards.transpose()};
    critic =
        cdcpg::solve_critic<T>(cdcpg::td_system<T>(features.basis, samples, kGamma), kLambda, 0);
    benchmark::DoNotOptimize(critic);
  }
  const auto report = [&state](const std::string& name, const T& value) {
    state.counters[name] = to_double(value);
    // Bits 129 to 160 after the point, which only a right answer in high precision has.
    if constexpr (!Fast<T>) {
      state.counters[name + "_bits"] =
          to_double<T>(floor(ldexp(fmod(ldexp(value, 128), T(1)), 32)));
    }
  };
  report("sigma_min", critic.sigma_min);
  report("weight_norm", critic.weights.norm());
  // The TD product and the factorisation. The cosines and the Lanczos steps are timed, not counted.
  const auto n = static_cast<double>(m + 1);
  state.counters["flops"] = 2 * kSamples * n * (n + 1) + 2 * n * n * n / 3;
}

void critic_step(benchmark::State& state) { measure<double>(state); }
void reference_critic(benchmark::State& state) { measure<Real>(state); }

BENCHMARK(critic_step)->Arg(50)->Arg(256)->Arg(1024)->Unit(benchmark::kMillisecond);
BENCHMARK(reference_critic)->Arg(50)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lemmata::bench
