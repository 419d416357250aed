#pragma once

#include <vector>

#include "lemmata/numeric/matrix.hpp"

namespace lemmata::coopts {

/// What one action does in one state at one step.
template <class T>
struct Move {
  struct Successor {
    int state;
    T probability;
  };

  T reward;
  std::vector<Successor> successors;  ///< The probabilities sum to 1.

  /// r + P·V
  [[nodiscard]] T backup(const Vector<T>& next_value) const {
    T value = reward;
    for (const Successor& next : successors) value += next.probability * next_value(next.state);
    return value;
  }

  /// The successor that a uniform draw from [0, 1) selects.
  [[nodiscard]] int next_state(double uniform) const {
    // Counting, not leaving the loop: the exit would be an unpredictable branch.
    std::size_t index = 0;
    T cumulative(0);
    for (std::size_t i = 0; i + 1 < successors.size(); ++i) {
      cumulative += successors[i].probability;
      index += cumulative <= uniform ? 1 : 0;
    }
    return successors[index].state;
  }
};

/// A finite episodic MDP. Steps count from 0.
template <class T>
struct Mdp {
  int states = 0;
  int actions = 0;
  int horizon = 0;
  int start = 0;
  std::vector<Move<T>> moves;  ///< By step, then state, then action.

  [[nodiscard]] int pairs() const { return states * actions; }
  [[nodiscard]] int pair(int state, int action) const { return state * actions + action; }
  [[nodiscard]] const Move<T>& move(int step, int state, int action) const {
    return moves[step * pairs() + pair(state, action)];
  }
};

/// An MDP with the features that its agents regress on.
template <class T>
struct LinearMdp {
  Mdp<T> mdp;
  Matrix<T> features;  ///< Column mdp.pair(s, a) is φ(s, a). Empty for one-hot features.
  /// If the model is misspecified, the MDP that each agent really plays.
  std::vector<Mdp<T>> of_agents;

  [[nodiscard]] int dimension() const {
    return features.size() == 0 ? mdp.pairs() : static_cast<int>(features.rows());
  }
  [[nodiscard]] const Mdp<T>& played_by(int agent) const {
    return of_agents.empty() ? mdp : of_agents[agent];
  }
};

/// The action for each state (row) at each step (column).
using Policy = Eigen::MatrixXi;

/// Exact values by backward induction. It keeps its working vectors, since regret needs a value for
/// every episode.
template <class T>
class ExactValues {
 public:
  explicit ExactValues(const Mdp<T>& mdp)
      : mdp_(&mdp), value_(mdp.states), next_value_(mdp.states) {
    optimal_ = induct([&](int step, int state) {
      T best = mdp.move(step, state, 0).backup(next_value_);
      for (int action = 1; action < mdp.actions; ++action) {
        best = max(best, mdp.move(step, state, action).backup(next_value_));
      }
      return best;
    });
  }

  /// V* at the start.
  [[nodiscard]] const T& optimal() const { return optimal_; }

  /// V^π at the start.
  T of(const Policy& policy) {
    return induct([&](int step, int state) {
      return mdp_->move(step, state, policy(state, step)).backup(next_value_);
    });
  }

 private:
  template <class ValueAt>
  T induct(const ValueAt& value_at) {
    next_value_.setZero();
    for (int step = mdp_->horizon - 1; step > 0; --step) {
      for (int state = 0; state < mdp_->states; ++state) value_(state) = value_at(step, state);
      value_.swap(next_value_);
    }
    return value_at(0, mdp_->start);
  }

  const Mdp<T>* mdp_;
  Vector<T> value_;
  Vector<T> next_value_;
  T optimal_;
};

}  // namespace lemmata::coopts
