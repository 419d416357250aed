#pragma once

#include "lemmata/numeric/scalar.hpp"

namespace lemmata::cdcpg {

/// The linear-coupled-quadratic benchmark (57). The defaults are the paper's, as exactly as T holds
/// them.
///
///     s_i′ = rho·s_i + beta·a_i + coupling·Σ_{j~i} (s_j − s_i) + N(0, noise_std²)
///     r_i  = −state_cost·s_i² − neighbor_cost·Σ_{j~i} s_j² − action_cost·a_i²
///
/// States start at N(0, initial_std²), and a policy adds N(0, policy_std²) to its linear feedback.
template <class T>
struct Lcq {
  T rho = T(7) / 10;
  T beta = T(1) / 2;
  T coupling = T(2) / 10;
  T noise_std = T(1) / 10;
  T state_cost = T(1);
  T neighbor_cost = T(1) / 2;
  T action_cost = T(1) / 2;
  T initial_std = T(1) / 2;
  T policy_std = T(3) / 10;
  T gamma = T(95) / 100;
  /// The simulator clips to these. The exact figures are of the model without them.
  T state_limit = T(3);
  T action_limit = T(5);
};

}  // namespace lemmata::cdcpg
