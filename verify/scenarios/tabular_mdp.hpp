#pragma once

#include "lemmata/coopts/mdp.hpp"
#include "lemmata/scenarios/settings.hpp"

namespace lemmata {

/// The MDP of the settings `transitions`, `rewards`, `horizon` and `start`, for double or Real.
/// Throws BadInput, naming the entry, unless the shapes fit, each reward is in [0, 1], and each row
/// of probabilities sums to 1 within 1e-9; it is then divided by its sum.
template <class T>
coopts::Mdp<T> read_tabular_mdp(const Settings& settings);

}  // namespace lemmata
