#pragma once

// Changes of variable and of range. A goal must have room for one more variable.

#include "lemmata/language/tactics/tactic.hpp"

namespace lemmata::language {

/// Whether it applies a function or a power that is not whole, and has variables.
bool is_beyond_arithmetic(Term term);

/// A function's argument, its value, or a ratio of variables takes the place of a variable for
/// which it can be solved. So b·t/v becomes u in (1 + b·t/v)·log(1 + b·t/v). It is tried if fewer
/// variables then matter, or stand inside functions, or if it makes a variable of a power's base.
ProofTree by_naming(ProofSearch& search, const Goal& goal, int depth);

/// For an algebraic goal whose box lacks only one upper end: puts 1/u for that variable, and clears
/// the denominators, which leaves a bounded box.
ProofTree by_inverting(ProofSearch& search, const Goal& goal, int depth);

/// Sets apart an end at which the base of a power is 0. Elsewhere the power is an exponential.
ProofTree by_opening_bases(ProofSearch& search, const Goal& goal, int depth);

}  // namespace lemmata::language
