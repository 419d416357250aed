#include "lemmata/cdcpg/graph.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <fmt/format.h>

namespace lemmata::cdcpg {

Graph::Graph(int agents, std::span<const Edge> edges) {
  if (agents < 1) throw std::invalid_argument("a graph needs at least one agent");
  for (int i = 0; i < agents; ++i) around_.push_back({i});
  for (const auto& [from, to] : edges) {
    if (from == to || std::min(from, to) < 0 || std::max(from, to) >= agents) {
      throw std::invalid_argument(fmt::format(
          "the edge ({}, {}) must join two different agents of 0 to {}", from, to, agents - 1));
    }
    around_[from].push_back(to);
    around_[to].push_back(from);
  }
  for (std::vector<int>& list : around_) {
    std::sort(list.begin() + 1, list.end());
    list.erase(std::unique(list.begin(), list.end()), list.end());
  }
}

Graph Graph::path(int agents) {
  std::vector<Edge> edges;
  for (int i = 1; i < agents; ++i) edges.emplace_back(i - 1, i);
  return {agents, edges};
}

Graph Graph::ring(int agents) {
  std::vector<Edge> edges;
  for (int i = 0; i < agents && agents > 1; ++i) edges.emplace_back(i, (i + 1) % agents);
  return {agents, edges};
}

Graph Graph::grid(int agents) {
  const int width = static_cast<int>(std::ceil(std::sqrt(std::max(agents, 1))));
  std::vector<Edge> edges;
  for (int i = 0; i < agents; ++i) {
    if (i % width > 0) edges.emplace_back(i - 1, i);
    if (i >= width) edges.emplace_back(i - width, i);
  }
  return {agents, edges};
}

Graph Graph::tree(int agents) {
  std::vector<Edge> edges;
  for (int i = 1; i < agents; ++i) edges.emplace_back((i - 1) / 2, i);
  return {agents, edges};
}

int Graph::largest_degree() const { return largest_neighbourhood(1) - 1; }

AgentLists Graph::neighbourhoods(int radius) const {
  std::vector<int> visitor(agents(), -1);
  AgentLists result(agents());
  for (int i = 0; i < agents(); ++i) result[i] = search(i, radius, visitor);
  return result;
}

int Graph::largest_neighbourhood(int radius) const {
  std::vector<int> visitor(agents(), -1);
  int largest = 0;
  for (int i = 0; i < agents() && largest < agents(); ++i) {
    largest = std::max(largest, static_cast<int>(search(i, radius, visitor).size()));
  }
  return largest;
}

std::vector<int> Graph::search(int agent, int radius, std::vector<int>& visitor) const {
  std::vector<int> found;
  const auto reach = [&](int other) {
    if (std::exchange(visitor[other], agent) != agent) found.push_back(other);
  };
  reach(agent);
  std::size_t expanded = 0;
  for (int hop = 0; hop < radius && expanded < found.size(); ++hop) {
    for (const std::size_t end = found.size(); expanded < end; ++expanded) {
      for (const int other : around_[found[expanded]]) reach(other);
    }
  }
  if (radius == kWholeNetwork) {
    for (int other = 0; other < agents(); ++other) reach(other);
  }
  return found;
}

}  // namespace lemmata::cdcpg
