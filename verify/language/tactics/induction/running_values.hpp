#pragma once

// What an induction has to carry from one step to the next. Nothing here is trusted.

#include "lemmata/language/kernel/induction/induction.hpp"

namespace lemmata::language {

/// The outermost folds and elements of a term whose index reads the variable, and if asked for, the
/// powers whose exponent does.
std::vector<Term> running_parts(const Induction& induction, Term term, Term variable, bool powers);

/// The running parts at the counter from which those of the invariant follow, as do their own next
/// values. Inner ones come first. Throws Unevaluable if one has no recurrence.
std::vector<Term> running_values(const Induction& induction, Term invariant, bool powers);

/// The integer variables on which an induction may be tried, the likeliest first.
std::vector<int> induction_counts(const Induction& induction);

}  // namespace lemmata::language
