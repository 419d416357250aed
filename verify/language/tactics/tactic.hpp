#pragma once

// Tactics, and the ways to put them together.

#include <span>

#include "lemmata/language/tactics/search.hpp"

namespace lemmata::language {

/// A proof of the goal, or null. `depth` is how many more guesses may be made on the way to each
/// leaf; below 0 nothing is tried.
using Tactic = std::function<ProofTree(ProofSearch& search, const Goal& goal, int depth)>;

using GoalTest = std::function<bool(ProofSearch& search, const Goal& goal, int depth)>;

/// Steps to take in a row, each on the first premise of the one before.
struct Plan {
  std::vector<Step> steps;
  int cost = 1;  ///< Of the depth. What plainly simplifies is free.
};

/// Operations that a promising attempt may always have, however deeply its share is nested.
inline constexpr std::int64_t kLeastForAPlan = 2'000'000;

/// Guesses plans for a goal. `hints` are places where its sides seem to meet.
using Planner = std::vector<Plan> (*)(const Goal& goal, const std::vector<Place>& hints);

/// The whole schedule, from its start.
ProofTree by_search(ProofSearch& search, const Goal& goal, int depth);
ProofTree give_up(ProofSearch& search, const Goal& goal, int depth);

/// The step, unless a premise looks false; then `next` on its first premise, and a search on the
/// others.
Tactic then(Step step, Tactic next = by_search);
/// The steps in a row, and then a search.
Tactic in_a_row(std::span<const Step> steps);

/// The first of them that finds a proof.
Tactic or_else(std::vector<Tactic> tactics);
Tactic when(GoalTest test, Tactic tactic, Tactic otherwise = give_up);
/// The step that `find` gives, followed by a search and nothing else; or if it gives none,
/// `otherwise`.
Tactic committed_to(std::optional<Step> (*find)(const Goal&), Tactic otherwise);

/// As ProofSearch::within. It also gives up on what is too large to compute.
Tactic within(double share, std::int64_t least, Tactic tactic);
/// Each of the plans in turn, within a budget of its own, so that a bad one cannot starve the rest.
Tactic by_plans(Planner planner);

/// The step as a whole proof, if it applies and has no premises.
ProofTree if_closed(const Goal& goal, const Step& step);

}  // namespace lemmata::language
