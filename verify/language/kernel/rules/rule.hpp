#pragma once

// A rule is a type whose values are the steps that it allows. Its `premises` are goals that
// together imply the given one, or none if a side condition fails.
//
// In the rules' comments g is the wanted term, x the step's variable, and h its given fact. "g ≥ 0"
// stands for the sign that is wanted, which may be strict.

#include <optional>

#include "lemmata/language/kernel/goal.hpp"

namespace lemmata::language {

using Premises = std::optional<std::vector<Goal>>;

/// `goal` with another fact wanted.
Goal wanting(Goal goal, const Fact& wanted);

/// `goal` with `from` replaced by `to` in its facts.
Goal replaced(Goal goal, Term from, Term to);

/// That `value` is on the inner side of an end of a range.
Fact inside(const Range& range, bool upper, Term value);

/// Whether the term has no variables, and is known to be defined.
bool is_number(Term term);

/// Adds the goals that `term` is defined wherever `goal` says anything. A rule that brings in a new
/// term needs them, since a goal says nothing of a point where one of its terms is undefined.
void require_defined(std::vector<Goal>& premises, const Goal& goal, Term term);

}  // namespace lemmata::language
