#pragma once

#include "lemmata/language/core/tree.hpp"

namespace lemmata::language {

/// The problem with a shape on each expression that it can reach. A function gets a definition for
/// each list of shapes that it is called with. Throws BadInput where shapes cannot fit.
Problem typed(const Problem& problem);

}  // namespace lemmata::language
