#pragma once

// Whether two results answer the same question. A verdict on another statement says nothing of the
// one in the baseline.

#include <vector>

#include "lemmata/reports/results.hpp"

namespace lemmata {

/// A regression for the statement and one for the hypotheses, if they differ in more than spacing.
/// Empty text was not recorded, and is not compared: a baseline saved by 0.1.0 has no hypotheses.
std::vector<Regression> reworded(const ClaimResult& old, const ClaimResult& now);

/// The same for the expression and the domain of a range.
std::vector<Regression> reworded_range(const Results& old, const Results& now);

}  // namespace lemmata
