#pragma once

#include "lemmata/language/tactics/tactic.hpp"

namespace lemmata::language {

/// Branch and bound on Taylor models, a batch of cells at a time, for a goal with several bounded
/// real variables whose sides are not seen to touch. It reports the place where it fails.
ProofTree by_subdivision(ProofSearch& search, const Goal& goal, int depth);

}  // namespace lemmata::language
