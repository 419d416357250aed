#include "lemmata/cdcpg/exact_lcq.hpp"

#include <stdexcept>
#include <utility>

#include "lemmata/numeric/real.hpp"

namespace lemmata::cdcpg {
namespace {

template <class T>
Matrix<T> of_stable_gain(std::optional<Matrix<T>> solution) {
  if (!solution) throw std::domain_error("the gain does not stabilise the model");
  return std::move(*solution);
}

/// C such that agent i's cost is sᵀCs + action_cost·a_i².
template <class T>
Matrix<T> state_cost_of(const LcqSystem<T>& system, int agent) {
  Matrix<T> cost = Matrix<T>::Zero(system.graph.agents(), system.graph.agents());
  for (const int j : system.graph.around(agent)) {
    cost(j, j) = j == agent ? system.lcq.state_cost : system.lcq.neighbor_cost;
  }
  return cost;
}

/// xᵀCx for each row x.
template <class T>
Vector<T> quadratic_forms(const Matrix<T>& rows, const Matrix<T>& c) {
  return product(rows, c).cwiseProduct(rows).rowwise().sum();
}

/// The total return's gradient is −2·slope·moments, and its curvature is about −2·W ⊗ moments.
template <class T>
struct Sensitivity {
  Matrix<T> p;
  Matrix<T> slope;    ///< RK + γBᵀPF
  Matrix<T> moments;  ///< Σ γᵗ·E ssᵀ

  Sensitivity(const LcqSystem<T>& system, const Matrix<T>& gain)
      : p(of_stable_gain(cost_of_gain(system.regulator, gain))) {
    const Lcq<T>& lcq = system.lcq;
    const Matrix<T> f = system.regulator.closed_loop(gain);
    slope = lcq.action_cost * gain + T(lcq.gamma * lcq.beta) * product(p, f);
    moments = of_stable_gain(
        solve_lyapunov<T>(f.transpose(), system.excitation() * system.identity(), lcq.gamma));
  }
};

/// Improves stabilising diagonal gains by BFGS, until rounding hides the improvement.
Vector<double> descend(const LcqSystem<double>& system, Vector<double> gains, int most_steps) {
  const auto slope_of = [](const Sensitivity<double>& at) -> Vector<double> {
    return at.slope.cwiseProduct(at.moments).rowwise().sum();
  };
  Sensitivity<double> at(system, gains.asDiagonal());
  Matrix<double> inverse_hessian =
      inverse<double>(system.regulator.curvature(at.p).cwiseProduct(at.moments));
  for (int step = 0; step < most_steps; ++step) {
    const Vector<double> slope = slope_of(at);
    Vector<double> move = -inverse_hessian * slope;
    const double resolution = unit_roundoff<double>() * system.excitation() * at.p.trace();
    for (;; move /= 2) {
      if (!move.allFinite() || !(-slope.dot(move) > resolution)) return gains;
      const auto p = cost_of_gain<double>(system.regulator, (gains + move).asDiagonal());
      if (p && p->trace() < at.p.trace()) break;
    }
    gains += move;
    at = {system, gains.asDiagonal()};
    const Vector<double> change = slope_of(at) - slope;
    const double bend = change.dot(move);
    if (bend <= 0) continue;
    const Matrix<double> projector = system.identity() - change * move.transpose() / bend;
    inverse_hessian =
        Regulator<double>::sandwich(projector, inverse_hessian) + move * move.transpose() / bend;
  }
  return gains;
}

}  // namespace

template <class T>
std::optional<T> exact_return(const LcqSystem<T>& system, const Matrix<T>& gain) {
  const std::optional<Matrix<T>> p = cost_of_gain(system.regulator, gain);
  if (!p) return std::nullopt;
  return system.return_at_cost(*p);
}

template <class T>
Matrix<T> exact_gradient(const LcqSystem<T>& system, const Matrix<T>& gain) {
  const Sensitivity<T> at(system, gain);
  return T(-2) * product(at.slope, at.moments);
}

template <class T>
Vector<T> exact_q(const LcqSystem<T>& system, const Matrix<T>& gain, int agent,
                  const Matrix<T>& states, const Matrix<T>& actions) {
  const Lcq<T>& lcq = system.lcq;
  const Matrix<T> cost = state_cost_of(system, agent);
  const Matrix<T> own_gain = gain.row(agent);
  // V_i(s) = −sᵀPs − offset
  const Matrix<T> p = of_stable_gain(solve_lyapunov<T>(
      system.regulator.closed_loop(gain),
      cost + lcq.action_cost * product<T>(own_gain.transpose(), own_gain), lcq.gamma));
  const T offset =
      (lcq.action_cost * square(lcq.policy_std) + lcq.gamma * system.step_variance() * p.trace()) /
      (1 - lcq.gamma);
  const Matrix<T> drifts = product<T>(states, system.regulator.a.transpose()) + lcq.beta * actions;
  const Vector<T> later =
      quadratic_forms(drifts, p).array() + T(square(lcq.noise_std) * p.trace() + offset);
  return -quadratic_forms(states, cost) - lcq.action_cost * actions.col(agent).cwiseAbs2() -
         lcq.gamma * later;
}

template <class T>
Matrix<T> reward_covariance(const LcqSystem<T>& system, const Matrix<T>& gain) {
  const Lcq<T>& lcq = system.lcq;
  const Index n = gain.rows();
  const Matrix<T> f = system.regulator.closed_loop(gain);
  of_stable_gain(solve_lyapunov(f, system.identity(), T(1)));
  // The costs are `weights` times the squares of z = (s, a), which is Gaussian at each time.
  Matrix<T> weights(n, 2 * n);
  for (int i = 0; i < n; ++i) weights.row(i).head(n) = state_cost_of(system, i).diagonal();
  weights.rightCols(n) = system.regulator.r;
  Matrix<T> lift(n, 2 * n);
  lift.leftCols(n) = system.identity();
  lift.rightCols(n) = gain.transpose();

  Matrix<T> states = square(lcq.initial_std) * system.identity();
  Matrix<T> second = Matrix<T>::Zero(n, n);
  Matrix<T> first = Matrix<T>::Zero(n, 1);
  for (T rest = 1; rest > unit_roundoff<T>();) {
    const Matrix<T> later =
        Regulator<T>::sandwich(f.transpose(), states) + system.step_variance() * system.identity();
    const bool settled = (later - states).norm() <= unit_roundoff<T>() * states.norm();
    const T mass = settled ? rest : T(rest * (1 - lcq.gamma));
    Matrix<T> z = Regulator<T>::sandwich(lift, states);
    z.diagonal().tail(n).array() += square(lcq.policy_std);
    const Matrix<T> means = product<T>(weights, z.diagonal());
    first += mass * means;
    second += mass * (T(2) * Regulator<T>::sandwich(weights.transpose(), z.cwiseAbs2()) +
                      product<T>(means, means.transpose()));
    states = later;
    rest -= mass;
  }
  return second - product<T>(first, first.transpose());
}

std::optional<Vector<double>> best_diagonal_gains(const LcqSystem<double>& system) {
  // The start cancels the diagonal of A, which on a bipartite graph stabilises if anything does.
  const double beta = system.lcq.beta;
  Vector<double> gains = system.regulator.a.diagonal() * (beta == 0 ? 0 : -1 / beta);
  // Otherwise, a descent with free actions, at a discount that only just allows the gains, leads to
  // stabler ones. That is repeated while it removes a fair part of the excess growth.
  LcqSystem<double> eased = system;
  eased.regulator.r.setZero();
  eased.lcq.action_cost = 0;
  double excess = HUGE_VAL;
  while (!exact_return<double>(system, gains.asDiagonal())) {
    const Vector<double> modes = eigenvalues(system.regulator.closed_loop(gains.asDiagonal()));
    const double growth = modes.cwiseAbs2().maxCoeff();
    const double before = std::exchange(excess, growth * system.lcq.gamma - 1);
    if (!(1e-9 < excess && excess < 0.9 * before)) return std::nullopt;
    eased.regulator.gamma = eased.lcq.gamma = (1 - min(excess, 0.1)) / growth;
    gains = descend(eased, gains, 15);
  }
  return descend(system, gains, 1000);
}

#define LEMMATA_INSTANTIATE(T)                                                             \
  template std::optional<T> exact_return(const LcqSystem<T>&, const Matrix<T>&);           \
  template Matrix<T> exact_gradient(const LcqSystem<T>&, const Matrix<T>&);                \
  template Vector<T> exact_q(const LcqSystem<T>&, const Matrix<T>&, int, const Matrix<T>&, \
                             const Matrix<T>&);                                            \
  template Matrix<T> reward_covariance(const LcqSystem<T>&, const Matrix<T>&)
LEMMATA_INSTANTIATE(double);
LEMMATA_INSTANTIATE(Real);

}  // namespace lemmata::cdcpg
