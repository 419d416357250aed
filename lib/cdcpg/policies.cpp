#include "lemmata/cdcpg/policies.hpp"

#include <stdexcept>

#include "lemmata/numeric/blend.hpp"
#include "lemmata/numeric/real.hpp"

namespace lemmata::cdcpg {
namespace {

/// Adds coordinate k of Θᵀx, where x is the window's coordinates clipped to ±limit.
template <class T>
void add_feedback(Blend<T>& action, const Vector<T>& theta, const Window<T>& states, Index k,
                  const T& limit) {
  const Index width = states[0].cols();
  Index next = k * states.coordinates();
  for (Index member = 0; member < states.members(); ++member) {
    for (Index j = 0; j < width; ++j) action.add(theta(next++), states[member].col(j), limit);
  }
}

template <class T>
void feedback(const Vector<T>& theta, const Window<T>& states, const T& limit,
              Columns<T>& actions) {
  for (Index k = 0; k < actions.cols(); ++k) {
    Blend<T> action(actions.col(k));
    add_feedback(action, theta, states, k, limit);
    action.write();
  }
}

/// The weighted score in θ, from the score `slopes` in Θᵀx.
template <class T>
Vector<T> through_feedback(const Matrix<T>& observed, const Matrix<T>& slopes,
                           const Vector<T>& weights) {
  Vector<T> score(observed.cols() * slopes.cols());
  for (Index k = 0; k < slopes.cols(); ++k) {
    const Vector<T> weighted = slopes.col(k).cwiseProduct(weights);
    for (Index j = 0; j < observed.cols(); ++j) {
      score(k * observed.cols() + j) = observed.col(j).dot(weighted);
    }
  }
  return score;
}

template <class T>
Matrix<T> centres_of(const Policy<T>& policy, const Vector<T>& theta, const Window<T>& states,
                     Index dimension) {
  Matrix<T> centres(states.samples(), dimension);
  Columns<T> all = centres.block(0, 0, centres.rows(), dimension);
  policy.centre(theta, states, all);
  return centres;
}

/// The mean of N(0, 1) conditioned on [low, high], which holds 0.
template <class T>
T truncated_mean(const T& low, const T& high) {
  using std::erf;
  const T root_two = sqrt(T(2));
  return (exp(-square(low) / 2) - exp(-square(high) / 2)) * root_two /
         (sqrt(pi<T>()) * (erf(high / root_two) - erf(low / root_two)));
}

}  // namespace

template <class T>
GaussianPolicy<T>::GaussianPolicy(const ModelShape<T>& shape, int radius, const T& deviation,
                                  const GainLimits& limits)
    : Policy<T>(shape.graph, radius),
      state_dimension_(shape.state_dimension),
      action_dimension_(shape.action_dimension),
      deviation_(deviation),
      limits_(limits) {}

template <class T>
Vector<T> GaussianPolicy<T>::initial_parameters(int agent) const {
  const Index inputs = static_cast<Index>(this->window(agent).size()) * state_dimension_;
  Vector<T> theta = Vector<T>::Zero(inputs * action_dimension_);
  for (Index k = 0; k < min(state_dimension_, action_dimension_); ++k) {
    theta(k * inputs + k) = limits_.initial;
  }
  return project(agent, theta);
}

template <class T>
Vector<T> GaussianPolicy<T>::project(int /*agent*/, const Vector<T>& theta) const {
  return theta.cwiseMax(T(limits_.least)).cwiseMin(T(limits_.most));
}

template <class T>
void GaussianPolicy<T>::centre(const Vector<T>& theta, const Window<T>& states,
                               Columns<T>& actions) const {
  feedback<T>(theta, states, kNoLimit, actions);
}

template <class T>
void GaussianPolicy<T>::act(const Vector<T>& theta, const Window<T>& states, Noise& noise,
                            Columns<T>& actions) const {
  const auto normals = noise.normals(actions.rows(), actions.cols());
  for (Index k = 0; k < actions.cols(); ++k) {
    Blend<T> action(actions.col(k));
    add_feedback<T>(action, theta, states, k, kNoLimit);
    action.add(deviation_, normals.col(k));
    action.write();
  }
}

template <class T>
Vector<T> GaussianPolicy<T>::weighted_score(const Vector<T>& theta, const Window<T>& states,
                                            const Matrix<T>& actions,
                                            const Vector<T>& weights) const {
  const Matrix<T> offsets = actions - centres_of(*this, theta, states, actions.cols());
  return through_feedback(states.stacked(), offsets, weights) / square(deviation_);
}

template <class T>
TruncatedPolicy<T>::TruncatedPolicy(const ModelShape<T>& shape, int radius, const T& deviation,
                                    T state_limit, T action_limit, const GainLimits& limits)
    : GaussianPolicy<T>(shape, radius, deviation, limits),
      state_limit_(std::move(state_limit)),
      action_limit_(std::move(action_limit)) {
  if (!(deviation <= 10 * action_limit_)) {
    throw std::invalid_argument("policy_std must be at most 10 times action_limit");
  }
}

template <class T>
void TruncatedPolicy<T>::centre(const Vector<T>& theta, const Window<T>& states,
                                Columns<T>& actions) const {
  feedback(theta, states, state_limit_, actions);
  saturate(actions, action_limit_);
}

template <class T>
void TruncatedPolicy<T>::act(const Vector<T>& theta, const Window<T>& states, Noise& noise,
                             Columns<T>& actions) const {
  centre(theta, states, actions);
  for (Index k = 0; k < actions.cols(); ++k) {
    for (T& action : actions.col(k)) {
      const T mean = action;
      do {
        action = mean + this->deviation() * noise.normals(1, 1)(0);
      } while (abs(action) > action_limit_);
    }
  }
}

template <class T>
Vector<T> TruncatedPolicy<T>::weighted_score(const Vector<T>& theta, const Window<T>& states,
                                             const Matrix<T>& actions,
                                             const Vector<T>& weights) const {
  const T& sigma = this->deviation();
  Matrix<T> slopes = centres_of(*this, theta, states, actions.cols());
  for (Index k = 0; k < slopes.size(); ++k) {
    const T mu = slopes(k);
    const T shift = truncated_mean<T>((-action_limit_ - mu) / sigma, (action_limit_ - mu) / sigma);
    slopes(k) = ((actions(k) - mu) / sigma - shift) / sigma * (1 - square<T>(mu / action_limit_));
  }
  return through_feedback<T>(clip(states.stacked(), state_limit_), slopes, weights);
}

template class GaussianPolicy<double>;
template class GaussianPolicy<Real>;
template class TruncatedPolicy<double>;
template class TruncatedPolicy<Real>;

}  // namespace lemmata::cdcpg
