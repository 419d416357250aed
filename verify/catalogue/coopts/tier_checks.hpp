#pragma once

// What ties the fast learning runs to the paper's algorithms. A long run is too slow for the
// reference tier, so the link has two halves: the law of each draw, and whole short runs.

#include "lemmata/engine/check.hpp"

namespace lemmata::coopts {

/// From the same data, the fast tier's closed-form sampler and the reference tier's literal one
/// both have the predicted mean and covariance.
Check phe_has_its_law();
Check lmc_has_its_law();

/// From the same draws, short runs in closed form have the same regret and synchronisations.
Check short_runs_agree();

/// From the same weights and draws, a neural training step ends at the same weights.
Check training_steps_agree();

}  // namespace lemmata::coopts
