#pragma once

// What the page, the Markdown and the XML all draw from the results. It points into them.

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "lemmata/reports/results.hpp"

namespace lemmata {

/// The claims that a reader should hear of first. Each is in one list at most.
struct Highlights {
  /// Refuted or vacuous as a paper prints them, or as the user states them.
  std::vector<const ClaimResult*> findings;
  /// Refuted or vacuous in a reading or a derivation of ours, which is no error of the paper.
  std::vector<const ClaimResult*> other_findings;
  /// The others that miss their expectation, and all with a fault.
  std::vector<const ClaimResult*> failures;
  std::size_t printed = 0;  ///< How many of all the claims have that basis.
};

Highlights highlights_of(const Results& results);

/// What came of a claim, in a sentence or two: its fault, its finding, or its reason and witness.
std::string outcome_text(const ClaimResult& claim);

struct VerdictCount {
  std::string verdict;  ///< As verdict_text gives it, or "skipped".
  std::size_t count;
};

/// Those that occur, in a fixed order.
std::vector<VerdictCount> verdict_counts(const Results& results);

/// "Passed", "Failed", "Unsettled" or "Nothing checked".
std::string_view status_text(const Results& results);

/// As "Version 0.1.0 · effort quick · seed 1 · reference at 256 bits".
std::string settings_summary(const Results& results);

/// The reasons for each id that has regressed.
using RegressionsById = std::unordered_map<std::string_view, std::vector<std::string>>;
RegressionsById regressions_by_id(const Results& results);

/// What stands before the first slash of an id, if it has one.
std::string_view family_of(std::string_view id);

}  // namespace lemmata
