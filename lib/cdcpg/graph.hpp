#pragma once

#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace lemmata::cdcpg {

/// For each agent, a list of agents.
using AgentLists = std::vector<std::vector<int>>;

/// As a radius: every agent, connected or not.
inline constexpr int kWholeNetwork = std::numeric_limits<int>::max();

/// An undirected graph on the agents 0, …, n − 1. It need not be connected.
class Graph {
 public:
  using Edge = std::pair<int, int>;

  /// A repeated edge counts once. Throws std::invalid_argument for a loop or an unknown agent.
  Graph(int agents, std::span<const Edge> edges);

  static Graph path(int agents);
  static Graph ring(int agents);
  /// Rows of ⌈√n⌉ agents; the last may be short.
  static Graph grid(int agents);
  /// Binary, filled level by level.
  static Graph tree(int agents);

  [[nodiscard]] int agents() const { return static_cast<int>(around_.size()); }
  [[nodiscard]] int degree(int agent) const { return static_cast<int>(around_[agent].size()) - 1; }
  [[nodiscard]] int largest_degree() const;

  /// N_i: the agent, then its neighbours in ascending order.
  [[nodiscard]] std::span<const int> around(int agent) const { return around_[agent]; }

  /// N_i^radius for each i: the agent first, then the others, nearer ones before farther. The cost
  /// is that of the result.
  [[nodiscard]] AgentLists neighbourhoods(int radius) const;

  /// D_radius: the size of the largest neighbourhood.
  [[nodiscard]] int largest_neighbourhood(int radius) const;

 private:
  /// `visitor[j]` is the last agent whose search reached j.
  [[nodiscard]] std::vector<int> search(int agent, int radius, std::vector<int>& visitor) const;

  AgentLists around_;
};

}  // namespace lemmata::cdcpg
