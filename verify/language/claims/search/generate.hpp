#pragma once

#include <optional>

#include "lemmata/engine/search/choices.hpp"
#include "lemmata/language/kernel/judge.hpp"

namespace lemmata::language {

/// A part of the domain to draw points from.
struct Region {
  double spread = kInfinity;  ///< An integer is at most this far above its least value.
  int size = 0;               ///< If not 0, each size is as near to it as its range allows.
  /// Arrays come from patterns.hpp, so that a tape gives like points at every size and scale.
  bool patterned = false;
  int octaves = 0;  ///< If not 0, a patterned point has numbers of size 2^±octaves.
};

/// The integers on which the shapes of the variables depend.
struct Sizes {
  explicit Sizes(const Problem& problem);

  Variables variables = 0;
  Variables unbounded = 0;
};

/// A point of the domain that favours the awkward, bound in the evaluator; or none if a range is
/// empty, or a size without an upper end has gone past the limit on entries. Rounding can put a
/// point just outside the domain, so it counts only after judge_hypotheses.
std::optional<Assignment<double>> generate(const Problem& problem, Evaluator<double>& evaluator,
                                           Choices& choices, const Region& region = {});

/// A random step from a generated point that has a matrix: one variable is rescaled, or some of its
/// entries move. The same caution holds. False if a range is then empty.
bool nudge(const Problem& problem, Evaluator<double>& evaluator, Assignment<double>& point,
           Choices& choices);

}  // namespace lemmata::language
