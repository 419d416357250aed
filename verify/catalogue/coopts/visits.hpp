#pragma once

// The features that a team visits, as the inputs of a case, and the determinant rule applied to
// them.

#include <optional>
#include <vector>

#include "lemmata/engine/search/choices.hpp"
#include "lemmata/engine/trial.hpp"

namespace lemmata::coopts {

/// Column `pair` of `phi` is a feature. Row h of `visits` lists the pair visited at step h by each
/// of `M` agents in turn, episode after episode. The rule has this `gamma`, and λ = 1.
Case arbitrary_visits(Choices& choices, int agents, int most_episodes, double gamma);

/// The same from a real run of CoopTS, with the `synchronizations` that it made.
Case visits_of_a_run(Choices& choices);

template <class T>
struct Replay {
  int synchronizations = 0;
  std::vector<T> uncertainties;  ///< For each step, Σ ‖φ‖ in the norm of the visitor's Λ⁻¹.
  std::vector<Matrix<T>> grams;  ///< For each step, I + Σφφᵀ over all visits.
};

/// The rule, written apart from the library: by the determinant lemma, and with no branch that
/// intervals could not take. Empty if some test of the rule is too close to call.
template <class T>
std::optional<Replay<T>> replay(const Trial<T>& trial);

}  // namespace lemmata::coopts
