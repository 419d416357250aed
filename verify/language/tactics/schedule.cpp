#include "lemmata/language/tactics/schedule.hpp"

#include "lemmata/language/tactics/bisection.hpp"
#include "lemmata/language/tactics/confining.hpp"
#include "lemmata/language/tactics/constraints/elimination.hpp"
#include "lemmata/language/tactics/constraints/propagation.hpp"
#include "lemmata/language/tactics/naming.hpp"
#include "lemmata/language/tactics/planners.hpp"
#include "lemmata/language/tactics/polynomial/routes.hpp"
#include "lemmata/language/tactics/subdivision.hpp"
#include "lemmata/language/tactics/tangents.hpp"
#include "lemmata/language/tactics/touches.hpp"

namespace lemmata::language {
namespace {

/// With more non-smooth parts than this, bisection comes before their cases.
constexpr int kFewNonSmoothParts = 6;
constexpr double kShareOfSubdivision = 0.6;
constexpr int kMostNestingForAlgebra = 4;
constexpr std::int64_t kCostOfALookAtAlgebra = 3'000'000;
constexpr std::size_t kLargestGoalWithParameters = 120;
constexpr std::int64_t kCostOfAPlainMinimum = 400'000;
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
  return search.nesting() <= kMostNestingForAlgebra &&
         !std::exchange(search.knowledge(goal).had_algebra, true);
}

/// Whether it has one equation, on the orthant. Solving that for a variable loses the symmetry.
bool has_equation_to_scale(ProofSearch& /*search*/, const Goal& goal, int /*depth*/) {
  const auto is_ray = [&goal](int i) {
    return !goal.box[i].high.at && goal.box[i].span().low == 0;
  };
  return std::ranges::count(goal.given, Sign::kZero, &Fact::sign) == 1 &&
         std::ranges::all_of(free_variables(goal.uses(), goal.box), is_ray);
}

/// Gives algebra all the work, after only those steps that lose nothing.
ProofTree by_algebra_alone(ProofSearch& search, const Goal& goal, int depth) {
  if (ProofTree proof = search.knowledge(goal).proof) return proof;
  if (ProofTree proof = by_absurdity(goal)) return proof;
  const std::vector<Term> parts = non_smooth_parts(goal);
  std::optional<Step> step = tidying_step(goal);
  if (!step && !parts.empty() && std::ssize(parts) <= kFewNonSmoothParts)
    step = rule::Branches{parts.back()};
  if (!step) return within(1, 0, by_algebra)(search, goal, depth);
  const bool has_branches = std::holds_alternative<rule::Branches>(*step);
  const Tactic after_step =
      with(*step, std::vector<Tactic>(has_branches ? 2 : 1, by_algebra_alone));
  return or_else({when(has_equation_to_scale, within(0.7, 0, by_algebra)),
                  within(1, 0, after_step)})(search, goal, depth);
}

/// On the other goals bisection is likely to end.
ProofTree by_algebra_if_awkward(ProofSearch& search, const Goal& goal, int depth) {
  return search.knowledge(goal).probe.awkward ? by_algebra_alone(search, goal, depth) : nullptr;
}

bool has_depth(ProofSearch& /*search*/, const Goal& /*goal*/, int depth) { return depth > 0; }

bool has_functions_of_parameters(ProofSearch& /*search*/, const Goal& goal, int depth) {
  const std::size_t parameters = free_variables(goal.wanted.term->uses, goal.box).size();
  if (depth == 0 || parameters < 2 || goal.box.size() == kMostVariables) return false;
  const std::vector<Term> parts = subterms_of_goal(goal);
  return parts.size() <= kLargestGoalWithParameters &&
         std::ranges::any_of(parts, is_beyond_arithmetic);
}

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
  const Tactic algebra =
      when(is_new_and_near_the_root, within(0, kCostOfALookAtAlgebra, by_algebra));
  const Tactic with_parameters =
      or_else({within(0, kCostOfAPlainMinimum, by_plans(find_minima_on_lines)), guess(by_naming),
               guess(by_opening_bases), guess(by_tangents)});
  const Tactic guesses =
      or_else({guess(by_inverting), algebra, guess(by_plans(simplify)),
               when(has_functions_of_parameters, with_parameters), guess(by_plans(use_given_facts)),
               guess(around_touches), when(has_depth, deep)});
  const Tactic on_tidy_goal =
      or_else({by_plans(shortcuts), within(kShareOfSubdivision, 0, by_subdivision),
               within(0.5, kLeastForAPlan, by_propagation), without_facts,
               within(0.5, kLeastForAPlan, by_elimination), when(is_mostly_smooth, by_branches),
               when(wants_precision, guess(by_plans(clear_denominators))), by_bisection,
               when(is_still_open, when(is_mostly_smooth, guesses, by_branches))});
  return or_else({by_false_fact, when(has_equation_to_scale, algebra),
                  committed_to(tidying_step, on_tidy_goal)});
}

}  // namespace

std::span<const Pass> passes() {
  // clang-format off
  static constexpr std::array kPasses{
      Pass{by_search, 1, 150, 0.05},
      Pass{by_confining, 0, 150, 3},
      Pass{by_algebra_if_awkward, 1, 150, 0.8},
      Pass{by_search, 1, 150, 0.6},
      Pass{by_algebra_if_awkward, 1, 150, 4},
      Pass{by_search, 2, 150, 0.2},
      Pass{by_search, 3, 400, 0.2},
      Pass{by_search, 1, 2000, 0.1, true},
      Pass{by_search, 0, 10'000'000, 1},
      Pass{by_algebra_alone, 1, 150, 1},
      Pass{by_search, 5, 1500, 0.15}};
  // clang-format on
  return kPasses;
}

const Tactic& schedule() {
  static const Tactic tactic = make_schedule();
  return tactic;
}

}  // namespace lemmata::language
