#include "lemmata/language/tactics/induction/induction_search.hpp"

#include "lemmata/language/tactics/constraints/cores.hpp"
#include "lemmata/language/tactics/induction/extremes.hpp"
#include "lemmata/language/tactics/induction/invariants.hpp"
#include "lemmata/language/tactics/induction/running_values.hpp"

namespace lemmata::language {
namespace {

constexpr std::array kCasesApart{0, 1, 2, 4, 8, 16, 32};
constexpr int kMostCasesOfVectors = 2;
constexpr int kPartOfABound = 3;
/// Each plan gets a look with this part of the work before any gets it all.
constexpr int kPartOfALook = 30;

struct FailsAtAPoint {};

/// Whether the goal is false at the point, up to rounding in the given facts.
bool seems_false_at(const Goal& goal, const std::vector<Term>& point) {
  if (point.size() != goal.box.size()) return false;
  std::vector<Span> spans;
  for (const Range& range : goal.box) {
    const Term x = point[spans.size()];
    if (!x->is_closed() || (range.integer && !x->is_integer())) return false;
    if (x->span.high < range.span().low || x->span.low > range.span().high) return false;
    spans.push_back(x->span);
  }
  const Encloser there(spans);
  const auto may_hold = [&there](const Fact& fact) {
    return there(fact.term).defined && !fact.fails_on(there(fact.term));
  };
  return there(goal.wanted.term).defined && !may_hold(goal.wanted) &&
         std::ranges::all_of(goal.given, may_hold);
}

/// Those of a goal's variables that stand for running values or for entries.
Variables running_variables(const Problem& problem) {
  Variables others = only(problem.size());
  for (int i = 0; i < problem.size(); ++i) others |= problem.variables[i].is_scalar() ? only(i) : 0;
  return ~others;
}

Term all_of_these(const std::vector<std::vector<Term>>& lists) {
  Term all = 1;
  for (const std::vector<Term>& list : lists) {
    if (!list.empty()) all = make(Op::kAnd, all, list.front());
  }
  return all;
}

}  // namespace

std::optional<InductionPlan> InductionSearch::find_plan() {
  std::vector<InductionPlan> plans;
  for (const int count : induction_counts(induction_))
    std::ranges::copy(guess_plans(induction_, count), std::back_inserter(plans));
  // Where nothing runs, the ending alone may do.
  const Problem& problem = induction_.problem();
  for (int i = 0; i < problem.size() && plans.empty(); ++i) {
    const std::optional<Expr>& low = problem.variables[i].low.at;
    if (problem.variables[i].is_integer() && low)
      plans.push_back({i, indexed_term(problem, *low), 0, {}, 1});
  }
  for (const Work share : {work_ / kPartOfALook, work_}) {
    work_ = share;
    // A later start helps a step that seems false, but hardly one that is only too hard.
    std::vector<bool> is_dropped(plans.size());
    for (const int by_cases : kCasesApart) {
      if (by_cases > kMostCasesOfVectors && !induction_.problem().is_scalar()) break;
      for (std::size_t i = 0; i < plans.size(); ++i) {
        if (is_dropped[i]) continue;
        InductionPlan plan = plans[i];
        plan.by_cases = by_cases;
        is_stuck_ = false;
        if (completes(plan)) return plan;
        is_dropped[i] = is_stuck_ && by_cases > 0;
      }
    }
  }
  return std::nullopt;
}

/// Adds bounds to its invariant, and says whether each of its goals then has a proof.
bool InductionSearch::completes(InductionPlan& plan) {
  try {
    if (!are_true(induction_.base(plan, plan.invariant), work_)) return false;
    plan.invariant = make(Op::kAnd, bounds_that_last(plan), plan.invariant);
    return are_true(induction_.step(plan, plan.invariant), work_) &&
           are_met(induction_.obligations(plan));
  } catch (const Unevaluable&) {
    return false;  // A recurrence may apply only from a later start.
  }
}

/// The strongest of the guessed bounds that hold at the start and, together, survive a step.
Term InductionSearch::bounds_that_last(InductionPlan plan) {
  std::vector<std::vector<Term>> lists = guess_bounds(induction_, plan);
  for (std::vector<Term>& list : lists) {
    std::erase_if(list, [&](Term bound) {
      return !are_true(induction_.base(plan, bound), work_ / kPartOfABound);
    });
  }
  for (plan.invariant = {}; plan.invariant != all_of_these(lists);) {
    plan.invariant = all_of_these(lists);
    for (std::vector<Term>& list : lists) {
      if (!list.empty() && !are_true(induction_.step(plan, list.front()), work_ / kPartOfABound))
        list.erase(list.begin());
    }
  }
  is_stuck_ = false;
  return plan.invariant;
}

ProofTree InductionSearch::prove(const Goal& goal, Purpose /*purpose*/) {
  return proof_of(goal, work_);
}

// The scalar search is apt to miss that a step is worst where the running values are extreme.
ProofTree InductionSearch::proof_of(const Goal& goal, Work work) {
  Attempt& attempt = attempt_at(goal, work);
  if (!attempt.proof && !attempt.seems_false && work == work_) {
    attempt.proof = by_extremes(goal, running_variables(induction_.problem()),
                                [&](const Goal& part) { return attempt_at(part, work).proof; });
  }
  is_stuck_ |= !attempt.proof && !attempt.seems_false;
  return attempt.proof;
}

InductionSearch::Attempt& InductionSearch::attempt_at(const Goal& goal, Work work) {
  spend(20 * std::ssize(attempts_));
  const auto known = std::ranges::find(attempts_, goal, &Attempt::goal);
  Attempt& attempt = known != attempts_.end() ? *known : attempts_.emplace_back(Attempt{goal});
  if (attempt.proof || attempt.seems_false || attempt.work >= work) return attempt;
  attempt.work = work;
  const auto examine = [&goal](const std::vector<Term>& point) {
    if (seems_false_at(goal, point)) throw FailsAtAPoint();
  };
  const auto suspect = [&](const std::vector<Term>& point, bool /*stuck*/) { examine(point); };
  try {
    attempt.proof = CoreSearch(examine).search(goal, {work, suspect}).proof;
  } catch (const FailsAtAPoint&) {
    attempt.seems_false = true;
  }
  return attempt;
}

bool InductionSearch::are_true(const Obligations& obligations, Work work) {
  return std::ranges::all_of(obligations, [&](const Obligation& one) {
    return std::ranges::all_of(one.truth(),
                               [&](const Goal& goal) { return proof_of(goal, work) != nullptr; });
  });
}

bool InductionSearch::are_met(const Obligations& obligations) {
  return are_true(obligations, work_) &&
         std::ranges::all_of(obligations, [&](const Obligation& one) {
           return std::ranges::all_of(one.definedness(), [&](const Goal& goal) {
             return proof_of(goal, work_) != nullptr;
           });
         });
}

}  // namespace lemmata::language
