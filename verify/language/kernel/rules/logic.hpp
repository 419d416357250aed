#pragma once

// The rules about given facts and cases.

#include <array>

#include "lemmata/language/kernel/rules/rule.hpp"

namespace lemmata::language::rule {

/// From: the goal without h.
/// Sound: that assumes less.
struct Weakening {
  int fact;

  [[nodiscard]] Premises premises(const Goal& goal) const;
};

/// From: the opposite of h, given the opposite of what was wanted. An equation h = 0 counts as
/// h ≥ 0, or with `reversed` as −h ≥ 0.
/// Sound: by contraposition.
struct Contraposition {
  int fact;
  bool reversed = false;

  [[nodiscard]] Premises premises(const Goal& goal) const;
};

/// If: `times` is a positive number, or h is an equation.
/// From: g − times·h ≥ 0, which need not be strict if h is; and that `times` is defined.
/// Sound: g is the sum of that and of times·h ≥ 0.
struct Multiplier {
  int fact;
  Term times;

  [[nodiscard]] Premises premises(const Goal& goal) const;
};

/// From: the goal given term ≥ 0, the goal given term ≤ 0, and that the term is defined.
/// Sound: one of the two holds wherever it is.
struct SignCases {
  Term term;

  [[nodiscard]] Premises premises(const Goal& goal) const;
};

/// If: `term` is an abs, a min, a max or an if.
/// From: the goal with each branch in its place, given each way in which its condition leads to
/// that branch; and that the condition is defined.
/// Sound: those ways are all that there are.
struct Branches {
  Term term;

  /// The condition, and the values where it is true and false.
  [[nodiscard]] std::optional<std::array<Term, 3>> choice() const;
  [[nodiscard]] Premises premises(const Goal& goal) const;
};

}  // namespace lemmata::language::rule
