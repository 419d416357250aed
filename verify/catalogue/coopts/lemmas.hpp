#pragma once

// The probabilistic lemmas of the appendices, each written once. For ζ > 0 they become the F and I
// rows, and take those names.

#include "lemmata/catalogue/coopts/observed_runs.hpp"

namespace lemmata::coopts {

/// D.7 or G.3, D.5 or G.2, and J.7.
std::vector<Lemma> noise_lemmas(const Experiment& experiment);

/// D.8 or G.4, and D.9 or G.6.
std::vector<Lemma> error_lemmas(const Experiment& experiment);

/// D.10 or G.5. They need the theory's parameters.
std::vector<Lemma> optimism_lemmas(const Experiment& experiment);

/// D.6, for LMC.
std::vector<Lemma> weight_lemmas(const Experiment& experiment);

}  // namespace lemmata::coopts
