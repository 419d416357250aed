#pragma once

#include "lemmata/language/kernel/rules/rule.hpp"

namespace lemmata::language::rule {

/// Applies a lemma at a point. That gives cuts, changes of variable and names for subterms.
///
/// If: `point` has a term in the goal's variables for each variable of the lemma's box, whose ends
/// are numbers. An integer variable of the lemma is the goal's own, with the same range.
/// From: the goal, given the lemma's conclusion at the point; the lemma; each of the `conditions`;
/// and that the point, and the lemma's terms there, are defined.
/// Sound: wherever the goal says anything, the point is one of which the lemma does.
struct Instance {
  static constexpr std::size_t kLemma = 1;  ///< Its place among the premises.

  Goal lemma;
  std::vector<Term> point;

  /// That the point lies in the lemma's box, and meets its given facts.
  [[nodiscard]] std::vector<Fact> conditions(const Goal& goal) const;
  [[nodiscard]] Premises premises(const Goal& goal) const;
};

}  // namespace lemmata::language::rule
