#pragma once

// Whether two results answer the same question. A verdict on another statement says nothing of the
// one in the baseline.

#include <string>
#include <vector>

#include "lemmata/reports/results.hpp"

namespace lemmata {

/// The claim's hypotheses, or a phrase that says that it has none. It is empty if they are not
/// known: a baseline saved by 0.1.0 holds neither hypotheses nor reasons.
std::string recorded_hypotheses(const ClaimResult& claim);

/// A regression for the statement and one for the hypotheses, if they differ in more than spacing.
/// What `old` does not record is not compared.
std::vector<Regression> reworded(const ClaimResult& old, const ClaimResult& now);

/// The same for the expression and the domain of a range.
std::vector<Regression> reworded_range(const Results& old, const Results& now);

}  // namespace lemmata
