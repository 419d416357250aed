#include "lemmata/cdcpg/models.hpp"

#include "lemmata/numeric/blend.hpp"
#include "lemmata/numeric/real.hpp"

namespace lemmata::cdcpg {
namespace {

template <class T>
// NOLINTNEXTLINE(performance-unnecessary-value-param): the graph is moved into the result.
ModelShape<T> clipped_shape(Graph graph, const Lcq<T>& lcq, Index dimension) {
  const int degree = graph.largest_degree();
  // The sum of the sizes of the drift's coefficients never falls as the degree rises.
  const T gain = abs(lcq.rho - degree * lcq.coupling) + degree * abs(lcq.coupling);
  const T drift = gain * lcq.state_limit + abs(lcq.beta) * lcq.action_limit;
  const T cost = (lcq.state_cost + degree * lcq.neighbor_cost) * square(lcq.state_limit) +
                 lcq.action_cost * square(lcq.action_limit);
  return {.graph = std::move(graph),
          .state_dimension = dimension,
          .action_dimension = dimension,
          .gamma = lcq.gamma,
          .noise_std = lcq.noise_std,
          .drift_bound = sqrt(T(dimension)) * drift,
          .reward_bound = T(dimension) * cost,
          .state_limit = lcq.state_limit};
}

template <class T>
ModelShape<T> saturated(ModelShape<T> shape, const T& drift_limit, const T& reward_limit) {
  shape.drift_bound = sqrt(T(shape.state_dimension)) * drift_limit;
  shape.reward_bound = reward_limit;
  shape.state_limit.reset();
  return shape;
}

}  // namespace

template <class T>
LcqModel<T>::LcqModel(Graph graph, const Lcq<T>& lcq, Index dimension)
    : LcqModel(lcq, clipped_shape(std::move(graph), lcq, dimension)) {}

template <class T>
LcqModel<T>::LcqModel(const Lcq<T>& lcq, ModelShape<T> shape)
    : Model<T>(std::move(shape)), lcq_(lcq) {}

template <class T>
void LcqModel<T>::start(int /*agent*/, Noise& noise, Columns<T>& states) const {
  const auto normals = noise.normals(states.rows(), states.cols());
  for (Index k = 0; k < states.cols(); ++k) {
    Blend<T> state(states.col(k));
    state.add(lcq_.initial_std, normals.col(k));
    state.write(lcq_.state_limit);
  }
}

template <class T>
void LcqModel<T>::drift(int /*agent*/, const Window<T>& states, const Window<T>& actions,
                        Columns<T>& drifts) const {
  const T own = lcq_.rho - T(states.members() - 1) * lcq_.coupling;
  for (Index k = 0; k < drifts.cols(); ++k) {
    Blend<T> drift(drifts.col(k));
    drift.add(own, states[0].col(k));
    drift.add(lcq_.beta, actions[0].col(k), lcq_.action_limit);
    for (Index j = 1; j < states.members(); ++j) drift.add(lcq_.coupling, states[j].col(k));
    drift.write();
  }
}

template <class T>
Vector<T> LcqModel<T>::reward(int /*agent*/, const Window<T>& states,
                              const Window<T>& actions) const {
  const Index dimension = actions[0].cols();
  Vector<T> rewards = Vector<T>::Zero(states.samples());
  for (Index j = 0; j < dimension; ++j) {
    rewards -= lcq_.action_cost * clip(actions.coordinate(j), lcq_.action_limit).cwiseAbs2();
  }
  for (Index j = 0; j < states.coordinates(); ++j) {
    const T& cost = j < dimension ? lcq_.state_cost : lcq_.neighbor_cost;
    rewards -= cost * states.coordinate(j).cwiseAbs2();
  }
  return rewards;
}

template <class T>
BoundedModel<T>::BoundedModel(Graph graph, const Lcq<T>& lcq, Index dimension, const T& drift_limit,
                              const T& reward_limit)
    : LcqModel<T>(lcq, saturated(clipped_shape(std::move(graph), lcq, dimension), drift_limit,
                                 reward_limit)),
      drift_limit_(drift_limit) {}

template <class T>
void BoundedModel<T>::drift(int agent, const Window<T>& states, const Window<T>& actions,
                            Columns<T>& drifts) const {
  LcqModel<T>::drift(agent, states, actions, drifts);
  saturate(drifts, drift_limit_);
}

template <class T>
Vector<T> BoundedModel<T>::reward(int agent, const Window<T>& states,
                                  const Window<T>& actions) const {
  Vector<T> rewards = LcqModel<T>::reward(agent, states, actions);
  saturate(rewards, this->shape().reward_bound);
  return rewards;
}

template class LcqModel<double>;
template class LcqModel<Real>;
template class BoundedModel<double>;
template class BoundedModel<Real>;

}  // namespace lemmata::cdcpg
