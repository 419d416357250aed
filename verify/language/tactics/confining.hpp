#pragma once

#include "lemmata/language/tactics/tactic.hpp"

namespace lemmata::language {

/// For a goal on an unbounded box whose facts keep it inside a ball: shows that by algebra, which
/// need not see the wanted term, and leaves the ball to branch and bound.
ProofTree by_confining(ProofSearch& search, const Goal& goal, int depth);

}  // namespace lemmata::language
