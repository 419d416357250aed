#pragma once

#include "lemmata/cdcpg/lqr.hpp"
#include "lemmata/certify/linear_algebra.hpp"

namespace lemmata::cdcpg {

/// Encloses the stabilising solution, for a symmetric Q ≻ 0 and R ≻ 0. The entries are
/// indeterminate if that cannot be shown; their width is about 2^(−bits/2)·tr P.
///
/// Take an approximate solution P ≻ 0, and write T(X) = backup(greedy_gain(X), X). If T(X) ⪰ X at
/// X = (1 − ε)P, every stabilising gain costs at least X. If T(Y) ⪯ Y at Y = (1 + ε)P, the greedy
/// gain of Y stabilises and costs at most Y. The solution then lies between the two.
template <>
Matrix<Interval> solve_riccati(const Regulator<Interval>& regulator);

}  // namespace lemmata::cdcpg
