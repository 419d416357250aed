#include "lemmata/catalogue/cdcpg/two_agents.hpp"

#include "lemmata/cdcpg/exact_lcq.hpp"
#include "lemmata/cdcpg/models.hpp"
#include "lemmata/cdcpg/policies.hpp"
#include "lemmata/cdcpg/training.hpp"
#include "lemmata/numeric/linear_algebra.hpp"
#include "lemmata/numeric/real.hpp"

namespace lemmata::cdcpg::two_agents {
namespace {

constexpr int kTwoAgents = 2;
constexpr GainLimits kBox{.least = -1, .most = 0};

template <class T>
LcqSystem<T> benchmark() {
  return {Graph::path(kTwoAgents), {.gamma = T(0.5)}};
}

/// L_J is taken as the largest norm of the Hessian, by central differences, on a grid of the box.
double step_size() {
  static const double kStep = [] {
    constexpr double kDifference = 1e-5;
    const LcqSystem<double> system = benchmark<double>();
    const auto gradient = [&system](const Vector<double>& gains) -> Vector<double> {
      return exact_gradient<double>(system, gains.asDiagonal()).diagonal();
    };
    const Vector<double> grid = Vector<double>::LinSpaced(9, kBox.least, kBox.most);
    double smoothness = 0;
    for (Index point = 0; point < square(grid.size()); ++point) {
      const Vector<double> gains{{grid(point / grid.size()), grid(point % grid.size())}};
      Matrix<double> hessian(kTwoAgents, kTwoAgents);
      for (int i = 0; i < kTwoAgents; ++i) {
        const Vector<double> h = kDifference * Vector<double>::Unit(kTwoAgents, i);
        hessian.col(i) = (gradient(gains + h) - gradient(gains - h)) / (2 * kDifference);
      }
      smoothness = max(smoothness, sigma_max(hessian));
    }
    return 1 / (4 * smoothness);
  }();
  return kStep;
}

}  // namespace

template <class T>
Run<T> train(int iterations, int batch, const Stream& stream) {
  const LcqSystem<T> system = benchmark<T>();
  const LcqModel<T> model(system.graph, system.lcq);
  const GaussianPolicy<T> policy(model.shape(), 0, system.lcq.policy_std, kBox);
  const Network<T> network{model, policy};
  const Schedule schedule{.iterations = iterations,
                          .critic_samples = batch,
                          .gradient_samples = batch,
                          .step = step_size(),
                          .cosine_decay = false};

  Run<T> run{T(0), std::numeric_limits<double>::infinity()};
  Parameters<T> theta = initial_parameters(network);
  const Observer<T> observe = [&](const Evaluation& evaluation, const Parameters<T>& next) {
    const Matrix<T> gradient = exact_gradient(system, gain_matrix(policy, theta));
    for (int i = 0; i < kTwoAgents; ++i) {
      const Vector<T> moved = theta[i].array() + T(schedule.step * gradient(i, i));
      const T mapping = (policy.project(i, moved)(0) - theta[i](0)) / schedule.step;
      run.stationarity += square(mapping) / (kTwoAgents * iterations);
      run.least_sigma_min = min(run.least_sigma_min, evaluation.solves[i].sigma_min);
    }
    theta = next;
  };
  cdcpg::train(network, *quadratic_critics(network, {.lambda = 0}), schedule, stream, observe);
  return run;
}

template Run<double> train(int, int, const Stream&);
template Run<Real> train(int, int, const Stream&);

double descent_term(double iterations) {
  const LcqSystem<double> system = benchmark<double>();
  const auto per_agent = [&system](const Vector<double>& gains) {
    return exact_return<double>(system, gains.asDiagonal()).value();
  };
  return (per_agent(best_diagonal_gains(system).value()) -
          per_agent(Vector<double>::Constant(kTwoAgents, kBox.initial))) /
         (step_size() * iterations);
}

}  // namespace lemmata::cdcpg::two_agents
