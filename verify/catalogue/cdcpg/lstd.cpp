#include <fmt/format.h>

#include "lemmata/catalogue/cdcpg/annotations.hpp"
#include "lemmata/catalogue/cdcpg/chain_cases.hpp"
#include "lemmata/catalogue/cdcpg/chain_sampler.hpp"
#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/engine/rate.hpp"
#include "lemmata/engine/run/share.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/engine/sweep.hpp"

namespace lemmata::cdcpg {
namespace {

/// Four states with two features and a reward, all at most 1 in size.
struct Example {
  Example() {
    chain.law = occupancy(chain.transition, chain.law, chain.gamma);
    const TdSystem<double> exact = chain.exact();
    mu = sigma_min(exact.m);
    solution = solve<double>(exact.m, exact.b);
  }

  /// ‖ŵ − M⁻¹b‖ at λ = share·μ.
  [[nodiscard]] double error(int samples, double share, Stream& stream) const {
    return (solve_critic(chain.sampled(samples, stream), share * mu, 0.0).weights - solution)
        .norm();
  }

  ChainSampler chain{
      .transition =
          Matrix<double>{
              {0.5, 0.5, 0, 0}, {0, 0.25, 0.5, 0.25}, {0.25, 0, 0.25, 0.5}, {0.5, 0.25, 0, 0.25}},
      .law = Vector<double>::Constant(4, 0.25),
      .phi = Matrix<double>{{1, 0.6, -0.8, 0}, {0, 0.8, 0.6, -1}},
      .rewards = Vector<double>{{1, -0.5, 0.5, -1}},
      .gamma = 0.75};
  double mu;
  Vector<double> solution;
};

Check error_rate(double lambda_share) {
  const std::vector<int> sizes = geometric(64, 4096, 4);
  return rate({.name = "rate",
               .method = "The critic's own solver at λ = 0, on independent samples from the "
                         "occupancy of a chain with four states and two features.",
               .size_label = "M_s",
               .value_label = "‖ŵ − M⁻¹b‖",
               .measure =
                   [lambda_share, example = Example()](int samples, int, Stream& stream) {
                     return example.error(samples, lambda_share, stream);
                   },
               .exponent = -0.5,
               .design = {{levels(sizes, 1000), 0.1},
                          {levels(sizes, 5000), 0.05},
                          {levels(sizes, 20'000), 0.03}}});
}

/// The paper leaves C_v open. This is the least that fits at the least radius, W* = ‖M⁻¹b‖.
void add_least_constant(const Context& context, Outcome& outcome) {
  constexpr int kSamples = 1024;
  constexpr std::size_t kRuns = 500;
  constexpr double kDelta = 0.1;
  const Example example;
  std::vector<double> errors = share(context, kRuns, [&](std::size_t run) {
    Stream stream = context.stream.fork("constant").fork(run);
    return example.error(kSamples, 0, stream);
  });
  std::ranges::sort(errors);
  const double unit = 2 * (1 + (1 + example.chain.gamma) * example.solution.norm()) / example.mu *
                      sqrt(log(2 / kDelta) / kSamples);
  const double least = errors[std::lround((1 - kDelta) * kRuns)] / unit;
  outcome.figures.push_back({"least_C_v", least});
  outcome.reason += fmt::format(" The least C_v that fits at δ = {} is {:.2g}.", kDelta, least);
}

/// A chain, and an empirical law that mixes a share of another into its transitions.
Case chain_with_a_sample(Choices& choices) {
  Case inputs = chain_with_any_features(choices);
  const Index states = inputs.at("P").rows();
  inputs.add({"r", Vector<double>(any_matrix(choices, states, 1))});
  inputs.add({"other_share", choices.magnitude(0x1p-14, 0.5)});
  inputs.add({"other_mu", distribution(choices, states)});
  inputs.add({"other_P", stochastic_matrix(choices, states, states)});
  inputs.add({"lambda_share", choices.fraction(12)});
  return inputs;
}

/// The proof's last step, with `factor` for its 2.
Statement error_within(int factor) {
  return [factor]<class T>(Trial<T>& trial) {
    const Matrix<T> phi = trial.matrix("phi");
    const auto system_of = [&](const SampledChain<T>& chain) -> TdSystem<T> {
      return {population(chain.transition, chain.law, phi, chain.gamma).m,
              phi * Vector<T>(chain.law.cwiseProduct(trial.vector("r")))};
    };
    const T gamma = trial.fraction("gamma");
    const T share = trial.fraction("other_share");
    const TdSystem<T> exact = system_of(from_occupancy(trial));
    const TdSystem<T> other =
        system_of({gamma, trial.stochastic("other_P"), trial.distribution("other_mu")});
    const Matrix<T> m_error = share * (other.m - exact.m);
    const T mu = sigma_min(exact.m);
    if (!surely_less(T(0x1p-20), mu) || !surely_less(sigma_max(m_error), mu / 4)) return;

    const T lambda = trial.fraction("lambda_share") * mu / 4;
    const Matrix<T> m_hat = exact.m + m_error;
    const Vector<T> b_hat = exact.b + share * (other.b - exact.b);
    Matrix<T> shifted = m_hat;
    shifted.diagonal().array() += lambda;
    const Matrix<T> solution = solve<T>(exact.m, exact.b);
    const T norm = frobenius_norm(solution);
    const T size = frobenius_norm(phi);
    trial.at_most("weight_error", frobenius_norm<T>(solve<T>(shifted, b_hat) - solution),
                  factor / mu * (frobenius_norm<T>(b_hat - m_hat * solution) + lambda * norm),
                  {norm + 1 / size, 32 * static_cast<double>(phi.cols()) / (1 - to_double(gamma)),
                   square(size) / mu});
  };
}

}  // namespace

Claim lstd_concentration() {
  return {
      .id = "cdcpg/lstd-concentration",
      .title = "The sampled critic concentrates like 1/√M_s",
      .source = "CDCPG, Theorem 3",
      .basis = Basis::kPrinted,
      .statement =
          "For λ ≤ μ/4 and M_s ≥ C₀L⁴·log((m + 1)/δ)/μ², with probability at least 1 − δ, "
          "‖ŵ − M⁻¹b‖ ≤ 2C_v·L(r̄ + (1 + γ)LW*)/μ·√(log((m + 1)/δ)/M_s) + 2λW*/μ. The "
          "paper gives no C₀ or C_v, so the scaling is tested.",
      .hypotheses = "The M_s transitions are independent, ‖φ‖ ≤ L, |r| ≤ r̄ and σ_min(M) ≥ μ > 0.",
      .checks = {annotated(error_rate(0), add_least_constant),
                 search({.name = "perturbation",
                         .method = "Once ‖M̂ − M‖ and λ are at most μ/4, the error is at most "
                                   "2(‖b̂ − M̂w‖ + λ‖w‖)/μ for w = M⁻¹b: on random chains, with any "
                                   "empirical law.",
                         .generate = chain_with_a_sample,
                         .statement = error_within(2),
                         .cases = budget(40'000)})},
      .control = {"The same rate at λ = μ/4, which leaves a bias; and the factor 2 lowered to 1.",
                  {error_rate(0.25),
                   search({.generate = chain_with_a_sample, .statement = error_within(1)})}},
      .gates = {{.figure = "rate.slope", .absolute = 0.1},
                {.figure = "rate.least_C_v", .relative = 0.35}},
  };
}

}  // namespace lemmata::cdcpg
