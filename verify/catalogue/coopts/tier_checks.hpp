#pragma once

// What ties the fast learning runs to the paper's algorithms. A long run is too slow for the
// reference tier, so the link has two halves.

#include "lemmata/engine/check.hpp"

namespace lemmata::coopts {

/// From the same data, the fast tier's closed-form samplers and the reference tier's literal ones
/// have the same mean and covariance.
Check samplers_agree();

/// From the same draws, short runs in closed form have the same regret and synchronisations.
Check short_runs_agree();

}  // namespace lemmata::coopts
