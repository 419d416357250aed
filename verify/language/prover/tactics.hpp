#pragma once

// Steps worth trying on a goal that bisection cannot close. They are guesses: the kernel decides.

#include <vector>

#include "lemmata/language/prover/kernel.hpp"
#include "lemmata/language/prover/probe.hpp"

namespace lemmata::language {

/// Steps to take in a row, each on the first premise of the one before.
struct Plan {
  std::vector<Step> steps;
  int cost = 1;  ///< Of the search's depth. What plainly simplifies is free.
};

/// `hints` are places where the sides seem to meet.
using Tactic = std::vector<Plan> (*)(const Goal& goal, const std::vector<Place>& hints);

/// A step that loses nothing and makes the goal simpler, if there is one.
std::optional<Step> tidying_step(const Goal& goal);

/// The outermost abs, min, max or if, and how many there are.
std::pair<Term, int> kinks_of(const Goal& goal);

/// What is worth trying before bisection: a sum of given facts, and relaxing a floor.
std::vector<Plan> shortcuts(const Goal& goal);

std::vector<Plan> use_given_facts(const Goal& goal, const std::vector<Place>& hints);
std::vector<Plan> simplify(const Goal& goal, const std::vector<Place>& hints);
std::vector<Plan> isolate(const Goal& goal, const std::vector<Place>& hints);
std::vector<Plan> differentiate(const Goal& goal, const std::vector<Place>& hints);
std::vector<Plan> find_valleys(const Goal& goal, const std::vector<Place>& hints);
std::vector<Plan> scale_tails(const Goal& goal, const std::vector<Place>& hints);
std::vector<Plan> reshape(const Goal& goal, const std::vector<Place>& hints);

}  // namespace lemmata::language
