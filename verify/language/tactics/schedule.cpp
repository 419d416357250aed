#include "lemmata/language/tactics/schedule.hpp"

#include "lemmata/language/tactics/bisection.hpp"
#include "lemmata/language/tactics/constraints/elimination.hpp"
#include "lemmata/language/tactics/constraints/propagation.hpp"
#include "lemmata/language/tactics/ordering.hpp"
#include "lemmata/language/tactics/planners.hpp"
#include "lemmata/language/tactics/subdivision.hpp"
#include "lemmata/language/tactics/touches.hpp"

namespace lemmata::language {
namespace {

constexpr std::array kPasses{Pass{1, 150, 0.6},        Pass{2, 150, 0.2},      Pass{3, 400, 0.2},
                             Pass{1, 2000, 0.1, true}, Pass{0, 10'000'000, 1}, Pass{5, 1500, 0.15}};

/// With more non-smooth parts than this, bisection comes before their cases.
constexpr int kFewNonSmoothParts = 6;
constexpr int kMostNestingForOrdering = 4;
constexpr double kShareOfSubdivision = 0.6;
constexpr std::int64_t kCostOfAGuess = 3000;

ProofTree by_false_fact(ProofSearch& /*search*/, const Goal& goal, int /*depth*/) {
  return by_absurdity(goal);
}

ProofTree without_facts(ProofSearch& search, const Goal& goal, int depth) {
  if (goal.given.empty()) return nullptr;
  return in_a_row(std::vector<Step>(goal.given.size(), rule::Weakening{0}))(search, goal, depth);
}

ProofTree by_branches(ProofSearch& search, const Goal& goal, int depth) {
  const std::vector<Term> parts = non_smooth_parts(goal);
  return parts.empty() ? nullptr : then(rule::Branches{parts.back()})(search, goal, depth);
}

bool is_mostly_smooth(ProofSearch& /*search*/, const Goal& goal, int /*depth*/) {
  return std::ssize(non_smooth_parts(goal)) <= kFewNonSmoothParts;
}

bool is_still_open(ProofSearch& search, const Goal& goal, int /*depth*/) {
  return goal.uses() != 0 && !search.knowledge(goal).probe.violation;
}

bool is_new_and_near_the_root(ProofSearch& search, const Goal& goal, int /*depth*/) {
  return search.nesting() <= kMostNestingForOrdering &&
         !std::exchange(search.knowledge(goal).ordered, true);
}

bool has_depth(ProofSearch& /*search*/, const Goal& /*goal*/, int depth) { return depth > 0; }

/// Pays for the guessing itself, and gives up on what is too large to compute.
Tactic guess(Tactic tactic) {
  return
      [tactic = within(1, 0, std::move(tactic))](ProofSearch& search, const Goal& goal, int depth) {
        search.spend(kCostOfAGuess);
        return tactic(search, goal, depth);
      };
}

Tactic make_schedule() {
  const Tactic deep = or_else({guess(by_plans(find_minima_on_lines)), guess(by_plans(isolate)),
                               guess(by_plans(differentiate)), guess(by_plans(scale_tails)),
                               guess(by_plans(reshape))});
  const Tactic guesses =
      or_else({when(is_new_and_near_the_root, by_ordering), guess(by_plans(simplify)),
               guess(by_plans(use_given_facts)), guess(around_touches), when(has_depth, deep)});
  const Tactic on_tidy_goal =
      or_else({by_plans(shortcuts), within(kShareOfSubdivision, 0, by_subdivision),
               within(0.5, 0, by_propagation), without_facts, within(0.5, 0, by_elimination),
               when(is_mostly_smooth, by_branches),
               when(wants_precision, guess(by_plans(clear_denominators))), by_bisection,
               when(is_still_open, when(is_mostly_smooth, guesses, by_branches))});
  return or_else({by_false_fact, committed_to(tidying_step, on_tidy_goal)});
}

}  // namespace

std::span<const Pass> passes() { return kPasses; }

const Tactic& schedule() {
  static const Tactic tactic = make_schedule();
  return tactic;
}

}  // namespace lemmata::language
