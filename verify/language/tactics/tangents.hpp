#pragma once

#include "lemmata/language/tactics/tactic.hpp"

namespace lemmata::language {

/// Puts a tangent line in place of an exponential, a logarithm or a power, where that can only
/// lower the wanted term and still seems to leave the goal true. For a power with a variable
/// exponent it is Bernoulli's inequality. The goal must have room for one more variable.
ProofTree by_tangents(ProofSearch& search, const Goal& goal, int depth);

}  // namespace lemmata::language
