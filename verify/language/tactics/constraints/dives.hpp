#pragma once

#include "lemmata/language/tactics/probe.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {

/// A place in the box, with few digits, at which enclosures show that the inequalities hold.
///
/// A dive fixes the variables one at a time, in a random order, each at a value that the enclosures
/// do not rule out. For the last one that is a bisection along a line, so it finds thin slivers.
std::optional<Place> dive(const Box& box, const std::vector<Fact>& inequalities, Work work);

}  // namespace lemmata::language
