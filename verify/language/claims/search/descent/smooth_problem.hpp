#pragma once

#include "lemmata/language/claims/search/descent/program.hpp"
#include "lemmata/language/kernel/judge.hpp"

namespace lemmata::language {

/// How the inputs of a program stand for a point. All but kEntries keep it in its domain, whatever
/// they are: a semidefinite matrix is BBᵀ, and a distribution is divided by its sum.
enum class Coordinates {
  kSquares,     ///< A distance from an end is z² or sin²z, so the ends can be reached.
  kFixedNorms,  ///< The same, with the norm of each unbounded array fixed: it cannot shrink to 0.
  kLogarithms,  ///< A distance from an end is exp z, so extreme scales can be reached.
  kEntries,     ///< The entries themselves. The domain adds to the constraints.
};

/// A claim at fixed values of its integers: minimise `margin`, where the residuals of the
/// `equalities` are 0 and the margins of the `inequalities` positive.
struct SmoothProblem {
  /// The program is left near `start`. Throws Unevaluable or BadInput if it cannot be compiled.
  SmoothProblem(const Problem& problem, const Assignment<double>& start, Coordinates coordinates);

  /// At the program's latest run.
  [[nodiscard]] Assignment<double> point() const;

  Program program;
  std::vector<Slots> variables;
  Slot margin = 0;
  std::vector<Slot> equalities;
  std::vector<Slot> inequalities;
};

}  // namespace lemmata::language
