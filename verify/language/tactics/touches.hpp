#pragma once

#include "lemmata/language/tactics/tactic.hpp"

namespace lemmata::language {

/// Cuts the box at a point where the sides meet, and climbs out of that point by derivatives.
ProofTree around_touches(ProofSearch& search, const Goal& goal, int depth);

}  // namespace lemmata::language
