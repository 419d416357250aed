#pragma once

#include "lemmata/cdcpg/graph.hpp"
#include "lemmata/scenarios/settings.hpp"

namespace lemmata {

inline constexpr int kMostAgents = 100'000;

/// The graph that the keys `graph` and `agents` describe. `graph` is the name of a family, a table
/// with an edge in each row, or a list of pairs. Edges number the agents from 0, or from 1 if no 0
/// appears. They also set the number of agents, unless that is given.
cdcpg::Graph read_graph(const Settings& settings);

}  // namespace lemmata
