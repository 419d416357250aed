#pragma once

#include "lemmata/language/tactics/probe.hpp"

namespace lemmata::language {

/// Projected gradient descent on the wanted term, within the box and the given inequalities. It
/// reaches a violation in a sliver along their boundary, which sampling and bisection both miss.
Place descend(const Goal& goal, Place start);

}  // namespace lemmata::language
