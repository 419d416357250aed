#pragma once

#include <vector>

#include "lemmata/coopts/mdp.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::coopts {

/// The N-chain, with one-hot features. Action 0 moves left and action 1 right, from the second
/// state. Left in the first state pays 0.001 and right in the last pays 1, so in N + 8 steps the
/// optimal return is 10. `length` is at least 2.
template <class T>
LinearMdp<T> chain(int length) {
  Mdp<T> mdp{.states = length, .actions = 2, .horizon = length + 8, .start = 1};
  for (int step = 0; step < mdp.horizon; ++step) {
    for (int state = 0; state < length; ++state) {
      mdp.moves.push_back({T(state == 0 ? 1 : 0) / 1000, {{max(state - 1, 0), T(1)}}});
      mdp.moves.push_back({T(state == length - 1 ? 1 : 0), {{min(state + 1, length - 1), T(1)}}});
    }
  }
  return {mdp};
}

/// The move whose successors have these probabilities, by state.
template <class T>
Move<T> move_to(const T& reward, const Vector<T>& probabilities) {
  Move<T> move{reward};
  for (int state = 0; state < probabilities.size(); ++state)
    move.successors.push_back({state, probabilities(state)});
  return move;
}

struct MdpShape {
  int states;
  int actions;
  int horizon;
  int dimension;
};

/// A linear MDP with d hidden causes. φ(s, a) is a law on the causes, and at each step a cause has
/// a reward in [0, 1] and a law of the next state. So ‖φ‖ ≤ 1 and ‖θ‖, ‖μ(S)‖ ≤ √d.
template <class T>
LinearMdp<T> random_linear_mdp(const MdpShape& shape, Stream& stream) {
  // A high power makes the laws uneven, so that actions differ by enough to matter.
  const auto random_laws = [&stream](int outcomes, int count) {
    Matrix<T> laws(outcomes, count);
    for (T& weight : laws.reshaped()) weight = pow(1 - stream.uniform(), 6);
    for (auto law : laws.colwise()) law /= T(law.sum());
    return laws;
  };
  LinearMdp<T> instance{
      {.states = shape.states, .actions = shape.actions, .horizon = shape.horizon},
      random_laws(shape.dimension, shape.states * shape.actions)};
  for (int step = 0; step < shape.horizon; ++step) {
    const Matrix<T> mu = random_laws(shape.states, shape.dimension);
    Vector<T> theta(shape.dimension);
    for (T& reward : theta) reward = stream.uniform();
    for (const auto& phi : instance.features.colwise()) {
      instance.mdp.moves.push_back(move_to<T>(phi.dot(theta), mu * phi));
    }
  }
  return instance;
}

/// Gives each agent an MDP of its own within ζ of the model, in reward and in total variation: each
/// move is mixed, with weight ζ, with one of that agent's that pays 0 or 1 and leads to one state.
template <class T>
void misspecify(LinearMdp<T>& instance, const T& zeta, int agents, const Stream& stream) {
  instance.of_agents.assign(agents, instance.mdp);
  for (int agent = 0; agent < agents; ++agent) {
    Stream own = stream.fork(agent);
    for (Move<T>& move : instance.of_agents[agent].moves) {
      move.reward = (1 - zeta) * move.reward + zeta * own.below(2);
      for (auto& next : move.successors) next.probability *= 1 - zeta;
      move.successors.push_back({own.below(instance.mdp.states), zeta});
    }
  }
}

}  // namespace lemmata::coopts
