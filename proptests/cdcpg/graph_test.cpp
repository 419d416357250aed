#include "lemmata/cdcpg/graph.hpp"

#include <gtest/gtest.h>

namespace lemmata::test {
namespace {

using cdcpg::Graph;
using List = std::vector<int>;

TEST(Graph, ListsNearerAgentsFirst) {
  EXPECT_EQ(Graph::path(9).neighbourhoods(2)[3], (List{3, 2, 4, 1, 5}));
  EXPECT_EQ(Graph::path(9).neighbourhoods(0)[3], (List{3}));
  EXPECT_EQ(Graph::ring(9).neighbourhoods(1)[0], (List{0, 1, 8}));
  EXPECT_EQ(Graph::grid(9).neighbourhoods(1)[4], (List{4, 1, 3, 5, 7}));
  EXPECT_EQ(Graph::tree(9).neighbourhoods(1)[1], (List{1, 0, 3, 4}));
  EXPECT_EQ(Graph::grid(100).largest_neighbourhood(2), 13);
}

TEST(Graph, SmallRingsHaveNoLoopsOrDoubleEdges) {
  EXPECT_EQ(Graph::ring(1).largest_degree(), 0);
  EXPECT_EQ(Graph::ring(2).largest_degree(), 1);
}

TEST(Graph, OnlyTheWholeNetworkCrossesBetweenComponents) {
  const std::vector<Graph::Edge> edges{{0, 1}, {1, 0}, {2, 3}};
  const Graph graph(4, edges);
  EXPECT_EQ(graph.neighbourhoods(100)[2], (List{2, 3}));
  EXPECT_EQ(graph.neighbourhoods(cdcpg::kWholeNetwork)[2], (List{2, 3, 0, 1}));
}

TEST(Graph, RefusesLoopsAndUnknownAgents) {
  for (const Graph::Edge& edge : {Graph::Edge{1, 1}, {0, 3}, {-1, 0}}) {
    EXPECT_THROW(Graph(3, {&edge, 1}), std::invalid_argument);
  }
}

}  // namespace
}  // namespace lemmata::test
