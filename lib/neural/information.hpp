#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "lemmata/neural/environment.hpp"
#include "lemmata/numeric/matrix.hpp"

namespace lemmata::neural {

/// What the determinant rule looks at, for features that are one-hot in the cell and the action.
/// Λ is then diagonal, and holds 1 more than the visits.
class Information {
 public:
  Information(const Spaces& spaces, int agents)
      : spaces_(spaces), own_(agents), gains_(Matrix<double>::Zero(spaces.horizon, agents)) {}

  void visit(int agent, int step, int cell, int action) {
    const std::int64_t feature =
        (std::int64_t{step} * spaces_.cells + cell) * spaces_.actions + action;
    gains_(step, agent) += std::log1p(1 / (1 + pooled_[feature] + own_[agent][feature]++));
  }

  /// The most that an agent has raised log det Λ of one step since the last pooling.
  [[nodiscard]] double largest_gain() const { return gains_.maxCoeff(); }

  void pool() {
    for (Visits& visits : own_) {
      for (const auto& [feature, count] : visits) pooled_[feature] += count;
      visits.clear();
    }
    gains_.setZero();
  }

 private:
  using Visits = std::unordered_map<std::int64_t, double>;

  Spaces spaces_;
  Visits pooled_;
  std::vector<Visits> own_;
  Matrix<double> gains_;
};

}  // namespace lemmata::neural
