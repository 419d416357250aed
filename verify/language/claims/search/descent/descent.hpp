#pragma once

#include <optional>

#include "lemmata/language/claims/search/descent/smooth_problem.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::language {

/// Moves `z` onto the equalities, by the Levenberg–Marquardt method with steps of least norm, and
/// leaves the program there. Only the inputs whose entry of `movable` is 1 change.
bool project(SmoothProblem& problem, Vector<double>& z, const Vector<double>& movable);

struct Descent {
  Assignment<double> point;  ///< It meets the hypotheses, up to rounding.
  double margin = 0;         ///< NaN if the statement is undefined there.
  bool is_violated = false;  ///< By more than rounding explains.
  std::int64_t cases = 0;    ///< Points on the way that met the hypotheses.
};

/// Minimises the margin from the program's inputs, after a random step of size `jitter` that breaks
/// their symmetries. It takes L-BFGS steps along the manifold of the equalities, with a barrier for
/// the inequalities, for about this much Program::work. None if it cannot meet the hypotheses.
std::optional<Descent> descend(SmoothProblem& problem, double jitter, Stream& stream,
                               std::int64_t work);

}  // namespace lemmata::language
