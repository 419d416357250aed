#pragma once

// A graph and a decay rate as inputs of a case.

#include "lemmata/engine/case.hpp"
#include "lemmata/engine/search/choices.hpp"

namespace lemmata::cdcpg {

/// A path, a tree or a ring as `edges`, one a row, and a `rho` with (Δ − 1)ρ < 1.
Case any_graph(Choices& choices, int agents);

/// The distances between the agents of the case's connected graph.
Matrix<int> hop_counts(const Case& inputs);

/// Δ: the largest degree, or 2 if that is more.
int degree_bound(const Matrix<int>& hops);

}  // namespace lemmata::cdcpg
