#pragma once

// What the kernel's source files share.

#include "lemmata/language/prover/kernel.hpp"

namespace lemmata::language::rules {

/// `goal` with another fact wanted.
Goal wanting(Goal goal, const Fact& wanted);

/// `goal` with `from` replaced by `to` in its facts.
Goal replaced(Goal goal, Term from, Term to);

/// That `value` is on the inner side of an end of a range.
Fact inside(const Range& range, bool upper, Term value);

/// The condition of an abs, a min, a max or an if, and its values where that is true and false.
std::optional<std::array<Term, 3>> branches_of(Term term);

/// Adds the goals that `term` is defined wherever `goal` says anything.
void require_defined(std::vector<Goal>& premises, const Goal& goal, Term term);

Premises monotone(const Goal& goal, const Step& step);
Premises by_derivative(const Goal& goal, const Step& step);
Premises valley(const Goal& goal, const Step& step);
Premises bowl(const Goal& goal, const Step& step);

Premises split(const Goal& goal, const Step& step);
Premises pin(const Goal& goal, const Step& step);
Premises widen(const Goal& goal, const Step& step);
Premises invert(const Goal& goal, const Step& step);
Premises solve(const Goal& goal, const Step& step);
Premises fraction(const Goal& goal, const Step& step);

}  // namespace lemmata::language::rules
