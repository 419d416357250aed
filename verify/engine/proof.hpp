#pragma once

#include <string>
#include <vector>

#include "lemmata/engine/check.hpp"
#include "lemmata/engine/trial.hpp"

namespace lemmata {

/// A statement whose whole domain is a few listed cases, or that has no inputs at all. Intervals
/// decide it, and the two tiers are held to each other on the same cases.
///
/// The values of the first case become figures: `NAME` for the measured side, `NAME_bound` or
/// `NAME_predicted` for the other. A tiers_agree() reports a value and asserts nothing.
struct Proof {
  std::string name;
  std::string method;
  Statement statement;
  std::vector<Case> cases = {Case()};
  /// A scalar input to plot the sides against, if there are several cases.
  std::string axis;
  /// What it means, as a sentence, if every assertion holds. It starts the reason.
  std::string conclusion;
};

/// `proved` if every assertion surely holds, `refuted` if one surely fails.
Check proof(Proof definition);

/// For assertions that say "this bound is no better than the trivial one": `vacuous` if they all
/// surely hold, and otherwise inconclusive.
Check vacuity(Proof definition);

}  // namespace lemmata
