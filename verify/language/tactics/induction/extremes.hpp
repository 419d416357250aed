#pragma once

#include <functional>

#include "lemmata/language/kernel/proof.hpp"

namespace lemmata::language {

/// Moves each of the `variables` in which the wanted term is monotone to the bound that a given
/// fact sets it, the last first. `prove` gets the side conditions, and the goal that is left. Null
/// if none can be moved.
ProofTree by_extremes(const Goal& goal, Variables variables,
                      const std::function<ProofTree(const Goal&)>& prove);

}  // namespace lemmata::language
