#pragma once

#include "lemmata/language/kernel/goal_models.hpp"

namespace lemmata::language {

/// A weighted sum of constraints on one cell.
struct Combination {
  std::vector<double> weights;
  /// Its value at the middle over how far it may stray from that. Below −1 it is negative on the
  /// whole cell, and near 1 it is nearly positive.
  double level = kInfinity;
};

/// The sum of these constraints that comes nearest to excluding the selected cell. As Lagrange's
/// multipliers do, its weights cancel slopes.
Combination best_combination(const GoalModels& constraints, const std::vector<int>& open);

}  // namespace lemmata::language
