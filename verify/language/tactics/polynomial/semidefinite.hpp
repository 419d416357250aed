#pragma once

// A primal-dual interior-point method for semidefinite feasibility. Nothing here is trusted.

#include <functional>
#include <vector>

#include "lemmata/numeric/budget.hpp"
#include "lemmata/numeric/matrix.hpp"

namespace lemmata::language::semidefinite {

/// A constraint has `value` at (i, j) and at (j, i) of a block.
struct Entry {
  int i;
  int j;
  double value;
};

struct Block {
  int size = 0;
  std::vector<std::vector<Entry>> rows;  ///< For each constraint.
};

/// Positive semidefinite blocks X with Σ ⟨A[r], X⟩ = right[r]. The constraints are independent.
struct Program {
  std::vector<Block> blocks;
  Vector<double> right;
};

struct Solution {
  enum class Status {
    kInterior,    ///< X meets the constraints, and is definite.
    kBoundary,    ///< X nearly meets them, and is near the inside of their face of the cone.
    kInfeasible,  ///< Σ y[r]·A[r] is semidefinite, and y·right is negative.
  };

  Status status = Status::kBoundary;
  std::vector<Matrix<double>> x;
  Vector<double> y;
};

Work work_of_a_step(const Program& program);

/// `before_step` may throw.
Solution solve(const Program& program, const std::function<void()>& before_step);

}  // namespace lemmata::language::semidefinite
