#pragma once

#include "lemmata/language/search/findings.hpp"

namespace lemmata::language {

/// Looks for a counterexample in double precision: about `cases` generated points, small sizes
/// first, and a descent on the margin from the tightest. Suspects go to `findings`. Returns the
/// closest that the sides came, as a ratio, if that means anything.
std::optional<double> hunt(const Problem& problem, const Context& context, int cases,
                           Findings& findings);

}  // namespace lemmata::language
