#include "lemmata/catalogue/cdcpg/annotations.hpp"
#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/cdcpg/graph_cases.hpp"
#include "lemmata/catalogue/cdcpg/network_cases.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/engine/search/generators.hpp"
#include "lemmata/engine/sweep.hpp"

namespace lemmata::cdcpg {
namespace {

/// `B` has a block of norm at most 1 for each two agents; only its lower triangle counts.
Case graph_with_blocks(Choices& choices) {
  const int agents = choices.integer(2, 6);
  const int width = choices.integer(1, 2);
  Case inputs = any_graph(choices, agents);
  const Index n = agents * width;
  inputs.add({"B", choices.chance(0.5) ? any_matrix(choices, n, n, 1.0 / width)
                                       : Matrix<double>::Constant(n, n, 1.0 / width)});
  return inputs;
}

Case ring_of_equal_blocks(Choices& /*choices*/, int agents) {
  Matrix<double> edges(agents, 2);
  for (int i = 0; i < agents; ++i) edges.row(i) << i, (i + 1) % agents;
  return {
      {"edges", edges}, {"rho", 0.75}, {"B", Matrix<double>(Matrix<double>::Ones(agents, agents))}};
}

/// The Hessian with blocks ρ^distance·B_ij has norm at most 1 + tail(Δ, ρ).
template <class Tail>
Statement hessian_within(const Tail& tail) {
  return [tail]<class T>(Trial<T>& trial) {
    const Matrix<int> hops = hop_counts(trial.inputs());
    const T rho = trial.fraction("rho");
    Matrix<T> hessian = trial.matrix("B");
    const Index n = hessian.rows();
    const Index width = n / hops.rows();
    for (Index j = 0; j < n; ++j) {
      for (Index i = j; i < n; ++i) hessian(i, j) *= whole_power(rho, hops(i / width, j / width));
    }
    const T bound = 1 + tail(degree_bound(hops), rho);
    trial.at_most("hessian_norm", max_norm<T>(eigenvalues(hessian)), bound, {bound, 16 * n + 128});
  };
}

Case network_with_a_step(Choices& choices) {
  Case inputs = network_with_features(choices, 0);
  const double length = choices.magnitude(0x1p-12, 1);
  inputs.add(
      {"step", Vector<double>(any_matrix(choices, inputs.at("has_state").size(), 1, length))});
  return inputs;
}

/// The moduli of continuity in the proof of Lemma 10, at G = L = 1.
template <class T>
void lemma_10(Trial<T>& trial) {
  const NetworkCase<T> x(trial);
  const Vector<T> step = trial.vector("step");
  const FiniteNetwork<T> moved = x.network.moved_by(step);
  const T gamma = x.constants.gamma;
  const T drift = T(step.size()) * (exp(frobenius_norm<T>(step)) - 1) / (1 - gamma);
  const Accuracy accuracy = x.accuracy(1 + 16 * drift);

  T distance(0);
  for (Index z = 0; z < moved.occupancy().size(); ++z) {
    distance += abs(moved.occupancy()(z) - x.network.occupancy()(z)) / 2;
  }
  trial.at_most("occupancy_change", distance, drift, accuracy);
  const Matrix<T> phi = x.features();
  trial.at_most("matrix_change", frobenius_norm<T>(moved.td_matrix(phi) - x.network.td_matrix(phi)),
                T(4 * phi.cols()) * (1 + gamma) * drift, accuracy);
}

}  // namespace

Claim smoothness() {
  const Statement printed =
      hessian_within([](int degree, const auto& rho) { return graph_tail(degree, rho, 0); });
  const Statement neighbours_alone =
      hessian_within([](int degree, const auto& rho) { return degree * rho; });
  return {
      .id = "cdcpg/smoothness",
      .title = "Smoothness does not depend on the network's size",
      .source = "CDCPG, Appendix B and Lemma 10",
      .basis = Basis::kPrinted,
      .statement =
          "If the Hessian's blocks are at most c_∂·ρ^distance and δ̃ = (Δ − 1)ρ < 1, then "
          "L_J ≤ c_∂(1 + Δ/(Δ − 1)·δ̃/(1 − δ̃)) for every n. The TD matrix is continuous in "
          "θ: it moves by at most 4(m + 1)(1 + γ)L²·n(e^(G‖θ − θ′‖) − 1)/(1 − γ).",
      .hypotheses = "The graph has degree at most Δ, scores are at most G, and ‖φ‖ ≤ L.",
      .checks = {search({.name = "any_graph",
                         .method = "Paths, trees and rings of up to 6 agents, with blocks of width "
                                   "1 or 2.",
                         .generate = graph_with_blocks,
                         .statement = printed,
                         .cases = budget(20'000),
                         .reference_cases = budget(60)}),
                 sweep({.name = "rings",
                        .method = "Rings whose blocks all equal their bound, at ρ = ¾.",
                        .axis = "n",
                        .sizes = geometric(4, 128),
                        .generate = ring_of_equal_blocks,
                        .statement = printed,
                        .cases = {1, 1, 1},
                        .largest_reference_size = 16}),
                 with_looseness(search(
                     {.name = "continuity",
                      .method = "The occupancy and the TD matrix of finite networks, before and "
                                "after a step in the policy's logits.",
                      .generate = network_with_a_step,
                      .statement = [](auto& trial) { lemma_10(trial); },
                      .cases = budget(5000),
                      .reference_cases = budget(30)}))},
      .control = {"The bound on L_J with the nearest neighbours alone: c_∂(1 + Δρ).",
                  {search({.generate = graph_with_blocks, .statement = neighbours_alone})}},
      .gates = {{.figure = "rings.hessian_norm_at_128", .relative = 1e-6}},
  };
}

}  // namespace lemmata::cdcpg
