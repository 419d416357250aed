#pragma once

// Steps worth trying on a goal that bisection cannot close. They are guesses: the kernel decides.

#include <vector>

#include "lemmata/language/tactics/tactic.hpp"

namespace lemmata::language {

/// A step that loses nothing and makes the goal simpler, if there is one.
std::optional<Step> tidying_step(const Goal& goal);

/// Those of the wanted term and of the given facts.
std::vector<Term> subterms_of_goal(const Goal& goal);

/// Each abs, min, max or if that has variables, the outermost last.
std::vector<Term> non_smooth_parts(const Goal& goal);

/// What is worth trying before bisection: a sum of given facts, and relaxing a floor.
std::vector<Plan> shortcuts(const Goal& goal, const std::vector<Place>& hints);

std::vector<Plan> use_given_facts(const Goal& goal, const std::vector<Place>& hints);
std::vector<Plan> simplify(const Goal& goal, const std::vector<Place>& hints);
/// Near a small divisor, Taylor forms of a quotient are far wider than those of its numerator.
std::vector<Plan> clear_denominators(const Goal& goal, const std::vector<Place>& hints);
std::vector<Plan> isolate(const Goal& goal, const std::vector<Place>& hints);
std::vector<Plan> differentiate(const Goal& goal, const std::vector<Place>& hints);
std::vector<Plan> find_minima_on_lines(const Goal& goal, const std::vector<Place>& hints);
std::vector<Plan> scale_tails(const Goal& goal, const std::vector<Place>& hints);
std::vector<Plan> reshape(const Goal& goal, const std::vector<Place>& hints);

}  // namespace lemmata::language
