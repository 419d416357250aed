#pragma once

// The rules that change the box.

#include "lemmata/language/kernel/rules/rule.hpp"

namespace lemmata::language::rule {

/// If: `at` is a number, and an integer if x is.
/// From: the goal for x ≤ at, and for x ≥ at, or x ≥ at + 1 for an integer.
/// Sound: the two cover x's range, wherever the cut is.
struct Split {
  int variable;
  Term at;

  [[nodiscard]] Premises premises(const Goal& goal) const;
};

/// From: the goal with each variable that has only one value replaced by that value.
/// Sound: equals are put for equals.
struct Pin {
  [[nodiscard]] Premises premises(const Goal& goal) const;
};

/// From: the goal without one end of x's range.
/// Sound: the new box holds the old.
struct Widen {
  int variable;
  bool upper;

  [[nodiscard]] Premises premises(const Goal& goal) const;
};

/// If: x runs from a > 0 to infinity.
/// From: the goal with 1/u for x, where u runs from 0 to 1/a.
/// Sound: u = 1/x maps the one range onto the other.
struct Reciprocal {
  int variable;

  [[nodiscard]] Premises premises(const Goal& goal) const;
};

/// If: h has the normal form of factor·(x − root), or with `upper` of factor·(root − x), and the
/// root does not depend on x.
/// From: the goal without h, where x is on that side of the root; factor > 0; and that the product
/// is defined. Unless the root is a number, x is written as the root plus a distance, or as a point
/// between the root and the far end, and its old range becomes given facts.
/// Sound: with a positive factor, h says just that x is on that side.
struct Solve {
  int variable;
  int fact;
  bool upper;
  Term root;
  Term factor;

  [[nodiscard]] Premises premises(const Goal& goal) const;
};

/// If: `term` is floor(u).
/// From: the goal with u − r in its place, for a new variable r in [0, 1).
/// Sound: r = u − floor(u) is one such value.
struct EliminateFloor {
  Term term;

  [[nodiscard]] Premises premises(const Goal& goal) const;
};

}  // namespace lemmata::language::rule
