#include "lemmata/catalogue/cdcpg/graph_cases.hpp"

namespace lemmata::cdcpg {

Case any_graph(Choices& choices, int agents) {
  enum class Kind { kPath, kTree, kRing };
  const Kind kind = choices.one_of({Kind::kPath, Kind::kPath, Kind::kTree, Kind::kRing});
  Stream parents = choices.stream();
  Matrix<double> edges(kind == Kind::kRing && agents > 2 ? agents : agents - 1, 2);
  for (int i = 0; i < edges.rows(); ++i) {
    edges.row(i) << (kind == Kind::kTree ? parents.below(i + 1) : i), (i + 1) % agents;
  }
  Case inputs{{"edges", edges}};
  inputs.add({"rho", choices.magnitude(1.0 / 32, 0.95) / (degree_bound(hop_counts(inputs)) - 1)});
  return inputs;
}

Matrix<int> hop_counts(const Case& inputs) {
  const Matrix<int> edges = inputs.at("edges").cast<int>();
  const int agents = edges.maxCoeff() + 1;
  Matrix<int> hops = Matrix<int>::Constant(agents, agents, agents);
  hops.diagonal().setZero();
  for (const auto& edge : edges.rowwise()) hops(edge(0), edge(1)) = hops(edge(1), edge(0)) = 1;
  for (int via = 0; via < agents; ++via) {
    for (int j = 0; j < agents; ++j) {
      for (int i = 0; i < agents; ++i) hops(i, j) = min(hops(i, j), hops(i, via) + hops(via, j));
    }
  }
  return hops;
}

int degree_bound(const Matrix<int>& hops) {
  return max(2, static_cast<int>((hops.array() == 1).colwise().count().maxCoeff()));
}

}  // namespace lemmata::cdcpg
