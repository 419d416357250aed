#pragma once

#include <optional>

#include "lemmata/engine/search/choices.hpp"
#include "lemmata/language/kernel/judge.hpp"

namespace lemmata::language {

/// A point of the domain that favours the awkward, bound in the evaluator; or none if a range is
/// empty. An integer is at most `spread` above its least value. Rounding can put a point just
/// outside the domain, so it counts only after judge_hypotheses.
std::optional<Assignment<double>> generate(const Problem& problem, Evaluator<double>& evaluator,
                                           Choices& choices, double spread = kInfinity);

/// A random step from a generated point that has a matrix: one variable is rescaled, or some of its
/// entries move. The same caution holds. False if a range is then empty.
bool nudge(const Problem& problem, Evaluator<double>& evaluator, Assignment<double>& point,
           Choices& choices);

}  // namespace lemmata::language
