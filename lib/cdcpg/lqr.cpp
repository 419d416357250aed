#include "lemmata/cdcpg/lqr.hpp"

#include <stdexcept>

#include "lemmata/numeric/real.hpp"

namespace lemmata::cdcpg {
namespace {

/// A mode that has not died after 2^44 steps counts as unstable, in either tier: doubles cannot
/// tell a slower one from a mode of size 1.
constexpr int kMostDoublings = 44;
constexpr int kMostNewtonSteps = 200;

/// Calls `double_it`, which squares `power` in some sense, until its square is lost in rounding.
template <class T, class Step>
bool dies_out(const Matrix<T>& power, const Step& double_it) {
  for (int k = 0; k < kMostDoublings; ++k) {
    const T size = power.squaredNorm();
    if (size <= unit_roundoff<T>()) return true;
    if (!(size < 1e200)) return false;
    double_it();
  }
  return false;
}

/// The structure-preserving doubling algorithm, which converges if the system can be stabilised,
/// since the costs are made positive definite.
template <class T>
std::optional<Matrix<T>> stabilising_gain(Regulator<T> regulator) {
  regulator.q.diagonal().array() += T(1);
  regulator.r.diagonal().array() += T(1);
  Matrix<T> a = sqrt(regulator.gamma) * regulator.a;
  Matrix<T> g =
      regulator.gamma * product(regulator.b, solve<T>(regulator.r, regulator.b.transpose()));
  Matrix<T> h = regulator.q;
  const bool converged = dies_out(a, [&] {
    const Matrix<T> damping = inverse<T>(Matrix<T>::Identity(a.rows(), a.rows()) + product(g, h));
    g += Regulator<T>::sandwich(a.transpose(), product(damping, g));
    h += Regulator<T>::sandwich(a, product(h, damping));
    a = product(a, product(damping, a));
  });
  if (!converged) return std::nullopt;
  return regulator.greedy_gain(h);
}

}  // namespace

template <class T>
std::optional<Matrix<T>> solve_lyapunov(const Matrix<T>& f, const Matrix<T>& c, const T& gamma) {
  Matrix<T> power = sqrt(gamma) * f;
  Matrix<T> sum = c;
  const bool converged = dies_out(power, [&] {
    sum += Regulator<T>::sandwich(power, sum);
    power = product(power, power);
  });
  if (!converged) return std::nullopt;
  return Matrix<T>((sum + sum.transpose()) / T(2));
}

template <class T>
std::optional<Matrix<T>> cost_of_gain(const Regulator<T>& regulator, const Matrix<T>& gain) {
  return solve_lyapunov<T>(regulator.closed_loop(gain),
                           regulator.q + Regulator<T>::sandwich(gain, regulator.r),
                           regulator.gamma);
}

template <class T>
Matrix<T> solve_riccati(const Regulator<T>& regulator) {
  const std::optional<Matrix<T>> start = stabilising_gain(regulator);
  std::optional<Matrix<T>> p = start ? cost_of_gain(regulator, *start) : std::nullopt;
  if (!p) {
    throw std::domain_error(
        "the model cannot be stabilised: the actions do not reach a mode that grows by 1/√γ or "
        "more at each step, or too weakly to tell at this precision");
  }
  // The cost falls at every step, until rounding stops it or it is negligible.
  const T negligible = square(unit_roundoff<T>()) * p->trace();
  for (int step = 0; step < kMostNewtonSteps; ++step) {
    const Matrix<T> gain = regulator.greedy_gain(*p);
    if (!gain.allFinite()) {
      throw std::domain_error("no gain is best: some action has neither a cost nor an effect");
    }
    const T before = p->trace();
    p = cost_of_gain(regulator, gain);
    if (!p) break;
    if (!(p->trace() < before * (1 - 16 * unit_roundoff<T>())) || p->trace() <= negligible) {
      return *p;
    }
  }
  throw std::domain_error(
      "the Riccati equation has no stabilising solution: a mode that costs nothing lies on the "
      "edge of stability");
}

template std::optional<Matrix<double>> solve_lyapunov(const Matrix<double>&, const Matrix<double>&,
                                                      const double&);
template std::optional<Matrix<double>> cost_of_gain(const Regulator<double>&,
                                                    const Matrix<double>&);
template Matrix<double> solve_riccati(const Regulator<double>&);

template std::optional<Matrix<Real>> solve_lyapunov(const Matrix<Real>&, const Matrix<Real>&,
                                                    const Real&);
template std::optional<Matrix<Real>> cost_of_gain(const Regulator<Real>&, const Matrix<Real>&);
template Matrix<Real> solve_riccati(const Regulator<Real>&);

}  // namespace lemmata::cdcpg
