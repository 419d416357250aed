#pragma once

// What changed between two results. docs/ci.md gives the rules.

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "lemmata/reports/results.hpp"

namespace lemmata {

/// Like a regression, a claim's id and a sentence. The id is empty for the document as a whole.
using Change = Regression;

struct Comparison {
  std::vector<Regression> regressions;
  std::vector<Change> changes;  ///< The harmless ones.
  std::size_t compared = 0;     ///< Claims that both have a verdict on.
  std::size_t absent = 0;  ///< Claims of the baseline that the run lacks, whether missed or not.
};

/// Whether a run was asked for the claim with this id.
using Selector = std::function<bool(const std::string& id)>;

/// Throws BadResults unless the two are of one effort.
void require_same_effort(const Results& baseline, const Results& now);

/// A claim of the baseline is not missed if `selects` rejects it, or if it falls to another shard.
/// Throws BadResults if the two are of different efforts or kinds.
Comparison compare(const Results& baseline, const Results& now, const Selector& selects = {});

/// Only what a comparison or a replay reads, with figures rounded well inside their gates, so that
/// the file is small and seldom changes.
Results as_baseline(const Results& results);

}  // namespace lemmata
