#pragma once

#include <vector>

#include "lemmata/numeric/matrix.hpp"

namespace lemmata::cdcpg {

/// A set of coordinates of the state-action pair.
using Bits = unsigned;

/// A network in which each agent has at most one bit of state and one of action. A state-action
/// pair is the number whose low bits are the states and whose high bits are the actions.
class BitLayout {
 public:
  /// `hops` holds the distances in the graph. The other two say which agents have such a bit.
  BitLayout(Matrix<int> hops, const std::vector<bool>& has_state,
            const std::vector<bool>& has_action);

  [[nodiscard]] int agents() const { return static_cast<int>(hops_.rows()); }
  [[nodiscard]] Index states() const { return states_; }
  [[nodiscard]] Index pairs() const { return pairs_; }

  /// Empty for an agent without one.
  [[nodiscard]] Bits state_bit(int agent) const { return state_bits_[agent]; }
  [[nodiscard]] Bits action_bit(int agent) const { return action_bits_[agent]; }

  [[nodiscard]] std::vector<int> neighbourhood(int agent, int radius) const;
  /// The states and actions of the neighbourhood.
  [[nodiscard]] Bits window(int agent, int radius) const;
  [[nodiscard]] Bits state_window(int agent, int radius) const;

 private:
  Matrix<int> hops_;
  std::vector<Bits> state_bits_;
  std::vector<Bits> action_bits_;
  Index states_ = 1;
  Index pairs_ = 1;
};

/// How many values the window takes.
Index bin_count(Bits window);

/// Which of them `pair` has: its bits in the window, moved together.
Index bin_of(Index pair, Bits window);

}  // namespace lemmata::cdcpg
