#pragma once

#include "lemmata/language/tactics/tactic.hpp"

namespace lemmata::language {

/// Takes out of the wanted term an unbounded variable, or a function of one, in which it has degree
/// 1 or 2: by adding a multiple of a given fact, as Fourier and Motzkin do; by the signs of the
/// coefficients; or by completing the square. A way is followed only if no point is found at which
/// one of its parts fails.
ProofTree by_elimination(ProofSearch& search, const Goal& goal, int depth);

}  // namespace lemmata::language
