#include "lemmata/cdcpg/training.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "lemmata/numeric/parallel.hpp"
#include "lemmata/numeric/real.hpp"

namespace lemmata::cdcpg {
namespace {

void require_finite(bool finite, std::string_view what, int iteration) {
  if (finite) return;
  throw std::runtime_error(
      fmt::format("the run diverged: {} is not finite at iteration {}", what, iteration + 1));
}

template <class T>
T step_size(const Schedule& schedule, int iteration) {
  if (!schedule.cosine_decay) return T(schedule.step);
  return schedule.step * (1 + cos(pi<T>() * iteration / schedule.iterations)) / 2;
}

template <class T>
Evaluation fit_critics(const Model<T>& model, Critics<T>& critics, const Samples<T>& samples,
                       int iteration) {
  const double sampled_return = to_double<T>(sampled_returns(model, samples).mean());
  require_finite(std::isfinite(sampled_return), "the sampled return", iteration);
  Evaluation evaluation{sampled_return, critics.fit(samples)};
  for (const SolveRecord& solve : evaluation.solves) {
    require_finite(std::isfinite(solve.sigma_min), "a TD matrix", iteration);
  }
  return evaluation;
}

}  // namespace

template <class T>
std::unique_ptr<Critics<T>> make_critics(Learner learner, const Network<T>& network,
                                         const CriticSettings& settings, const Stream& stream) {
  const Stream own = stream.fork("critics");
  switch (learner) {
    case Learner::kQuadratic:
      return quadratic_critics(network, settings);
    case Learner::kRandomFeatures:
      return random_feature_critics(network, settings, own);
    case Learner::kCentralized:
      return central_critic(network, settings);
    case Learner::kConsensus:
      return consensus_critics(network, !settings.literal);
    case Learner::kAttention:
      return attention_critics(network, !settings.literal, own);
    case Learner::kIndependent:
      break;
  }
  return independent_critics(network, settings);
}

template <class T>
Parameters<T> estimate_gradient(const Network<T>& network, const Critics<T>& critics,
                                const Parameters<T>& theta, const Samples<T>& samples) {
  const ModelShape<T>& shape = network.shape();
  const Matrix<T> signals = critics.signals(samples, theta);
  const T scale = T(samples.count()) * (1 - shape.gamma);
  return parallel_map(theta.size(), [&](std::size_t agent) -> Vector<T> {
    const int i = static_cast<int>(agent);
    const Window<T> seen(samples.now.states, shape.state_dimension, network.policy.window(i));
    const Index width = shape.action_dimension;
    return network.policy.weighted_score(
               theta[i], seen, samples.now.actions.middleCols(i * width, width), signals.col(i)) /
           scale;
  });
}

template <class T>
Parameters<T> train(const Network<T>& network, Critics<T>& critics, const Schedule& schedule,
                    const Stream& stream, const Observer<T>& observe) {
  const NextActions next_actions = critics.shape().next_actions;
  const int drawn = stream.fork("output").below(max(schedule.iterations, 1));
  Parameters<T> theta = initial_parameters(network);
  Parameters<T> output = theta;
  for (int k = 0; k < schedule.iterations; ++k) {
    if (k == drawn) output = theta;
    const auto sample = [&](Index count, NextActions actions, int use) {
      return sample_occupancy(network, theta, count, actions, stream.fork(k).fork(use));
    };
    const Evaluation evaluation =
        fit_critics(network.model, critics, sample(schedule.critic_samples, next_actions, 0), k);
    const Parameters<T> gradient = estimate_gradient(
        network, critics, theta, sample(schedule.gradient_samples, NextActions::kNone, 1));
    const T step = step_size<T>(schedule, k);
    for (int i = 0; i < network.agents(); ++i) {
      require_finite(gradient[i].allFinite(), "a gradient", k);
      theta[i] = network.policy.project(i, theta[i] + step * gradient[i]);
    }
    if (observe) observe(evaluation, theta);
  }
  return schedule.random_output ? output : theta;
}

template std::unique_ptr<Critics<double>> make_critics(Learner, const Network<double>&,
                                                       const CriticSettings&, const Stream&);
template Parameters<double> estimate_gradient(const Network<double>&, const Critics<double>&,
                                              const Parameters<double>&, const Samples<double>&);
template Parameters<double> train(const Network<double>&, Critics<double>&, const Schedule&,
                                  const Stream&, const Observer<double>&);

template std::unique_ptr<Critics<Real>> make_critics(Learner, const Network<Real>&,
                                                     const CriticSettings&, const Stream&);
template Parameters<Real> estimate_gradient(const Network<Real>&, const Critics<Real>&,
                                            const Parameters<Real>&, const Samples<Real>&);
template Parameters<Real> train(const Network<Real>&, Critics<Real>&, const Schedule&,
                                const Stream&, const Observer<Real>&);

}  // namespace lemmata::cdcpg
