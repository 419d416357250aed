#pragma once

#include "lemmata/language/tactics/tactic.hpp"

namespace lemmata::language {

/// For a polynomial in two or three variables that are not negative: splits on their order, writes
/// the larger of two as the smaller plus a difference, and looks for coefficients with one sign.
ProofTree by_ordering(ProofSearch& search, const Goal& goal, int depth);

}  // namespace lemmata::language
