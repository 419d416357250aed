#pragma once

#include <vector>

#include "lemmata/coopts/mdp.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::coopts {

/// A linear MDP with d = 4 whose difficulty is set by one gap Δ in [0, ½].
///
/// The states are 0 (the start) and 1, the reward is the state, and an action is x ∈ {±1}². Then
/// φ = (1, s, x/√2)/√3 and P(s′ = 1) = ½ + Δ·⟨x, u_h⟩/2, where u_h is the step's hidden best
/// action. Regret on one instance turns logarithmic; the worst over Δ grows like the root of the
/// episodes.
template <class T>
LinearMdp<T> hard_instance(const T& gap, const std::vector<int>& best_actions) {
  const auto sign = [](int action, int bit) { return (action >> bit & 1) == 1 ? 1 : -1; };
  LinearMdp<T> instance{
      {.states = 2, .actions = 4, .horizon = static_cast<int>(best_actions.size())},
      Matrix<T>(4, 8)};
  Mdp<T>& mdp = instance.mdp;
  for (int state = 0; state < mdp.states; ++state) {
    for (int x = 0; x < mdp.actions; ++x) {
      instance.features.col(mdp.pair(state, x)) << T(1), T(state), sign(x, 0) / sqrt(T(2)),
          sign(x, 1) / sqrt(T(2));
    }
  }
  instance.features /= sqrt(T(3));
  for (const int u : best_actions) {
    for (int state = 0; state < mdp.states; ++state) {
      for (int x = 0; x < mdp.actions; ++x) {
        const T up = (1 + gap * (sign(x, 0) * sign(u, 0) + sign(x, 1) * sign(u, 1))) / 2;
        mdp.moves.push_back({T(state), {{0, 1 - up}, {1, up}}});
      }
    }
  }
  return instance;
}

inline std::vector<int> draw_best_actions(int horizon, Stream& stream) {
  std::vector<int> actions(horizon);
  for (int& action : actions) action = stream.below(4);
  return actions;
}

}  // namespace lemmata::coopts
