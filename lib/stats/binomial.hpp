#pragma once

#include <cstdint>

#include "lemmata/stats/estimate.hpp"

namespace lemmata {

/// The Clopper–Pearson interval for a probability, from `hits` in `trials` independent trials. Each
/// end is wrong with probability at most error_level/2, for any number of trials.
Estimate binomial_interval(std::int64_t hits, std::int64_t trials, double error_level);

}  // namespace lemmata
