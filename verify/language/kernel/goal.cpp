#include "lemmata/language/kernel/goal.hpp"

#include "lemmata/language/core/terms/calculus.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {
namespace {

using Ways = std::vector<std::vector<Fact>>;

constexpr std::size_t kMostWays = 4096;

void require_few(std::size_t ways, std::size_t facts) {
  spend(static_cast<Work>(100 + 4 * facts));
  if (std::max(ways, facts) > kMostWays) throw Unevaluable("the statement has too many cases");
}

Ways either(Ways a, const Ways& b) {
  require_few(a.size() + b.size(), 0);
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Ways both(const Ways& a, const Ways& b) {
  Ways result;
  for (const auto& first : a) {
    for (const auto& second : b) {
      require_few(a.size() * b.size(), first.size() + second.size());
      std::vector<Fact>& facts = result.emplace_back(first);
      facts.insert(facts.end(), second.begin(), second.end());
    }
  }
  return result;
}

Ways only_way(const Fact& fact) { return Ways(1, std::vector<Fact>(1, fact)); }

/// The goal that the facts are never all true.
Goal contradiction(const Box& box, std::vector<Fact> facts) {
  if (facts.empty()) return {box, {}, {-1}};
  Fact last = facts.back();
  facts.pop_back();
  if (last.sign != Sign::kZero) return {box, facts, negation(last)};
  facts.push_back({last.term});
  return {box, facts, {last.term, Sign::kPositive}};
}

}  // namespace

Variables Goal::uses() const {
  Variables all = wanted.term->uses;
  for (const Fact& fact : given) all |= fact.term->uses;
  return all;
}

Term negative(Term term) { return term->op == Op::kSub ? term->args[1] - term->args[0] : -term; }

Fact negation(const Fact& fact) {
  return {negative(fact.term), fact.is_strict() ? Sign::kNonNegative : Sign::kPositive};
}

Ways disjunctive_form(bool truth, Term formula) {
  const auto& [a, b, c] = formula->args;
  switch (formula->op.kind()) {
    case Op::kConstant:
      return Ways(formula->is(0) == truth ? 0 : 1);
    case Op::kUndefined:
      return {};
    case Op::kNot:
      return disjunctive_form(!truth, a);
    case Op::kAnd:
    case Op::kOr:
      return (formula->op == Op::kAnd) == truth
                 ? both(disjunctive_form(truth, a), disjunctive_form(truth, b))
                 : either(disjunctive_form(truth, a), disjunctive_form(truth, b));
    case Op::kIf:
      return either(both(disjunctive_form(true, a), disjunctive_form(truth, b)),
                    both(disjunctive_form(false, a), disjunctive_form(truth, c)));
    case Op::kEqual:
      if (truth) return only_way({a - b, Sign::kZero});
      return either(only_way({a - b, Sign::kPositive}), only_way({b - a, Sign::kPositive}));
    case Op::kLess:
    case Op::kLessEqual: {
      const Fact fact{b - a, formula->op == Op::kLess ? Sign::kPositive : Sign::kNonNegative};
      return only_way(truth ? fact : negation(fact));
    }
    case Op::kVariable:
    case Op::kPi:
    case Op::kEnclosed:
    case Op::kNeg:
    case Op::kFunction:
    case Op::kAdd:
    case Op::kSub:
    case Op::kMul:
    case Op::kDiv:
    case Op::kPow:
    case Op::kMin:
    case Op::kMax:
      break;
  }
  throw Unevaluable("a number stands where a condition should");
}

std::vector<Goal> goals_of_truth(const Box& box, const std::vector<Fact>& given, Term formula) {
  std::vector<Goal> goals;
  for (const std::vector<Fact>& facts : disjunctive_form(false, formula)) {
    Goal& goal = goals.emplace_back(contradiction(box, facts));
    goal.given.insert(goal.given.begin(), given.begin(), given.end());
  }
  return goals;
}

std::vector<Goal> goals_of_definedness(const Box& box, const std::vector<Fact>& given, Term term,
                                       Term known) {
  std::vector<Goal> goals;
  if (const Encloser over_box(box); over_box(term).defined) return goals;
  // The conditions are enough for a term to be defined. Those of `known` are also necessary, and
  // so may be assumed, unless it has a power with an unknown or zero exponent.
  const bool necessary = std::ranges::none_of(subterms(known), [](Term part) {
    const Term exponent = part->op == Op::kPow ? part->args[1] : 1;
    return !exponent->value || exponent->is(0);
  });
  const std::vector<Condition> met = necessary ? conditions_of(known) : std::vector<Condition>();
  for (const Condition& condition : conditions_of(term)) {
    if (std::ranges::find(met, condition) != met.end()) continue;
    const Term formula = make(Op::kOr, make(Op::kNot, condition.guard), condition.formula);
    for (Goal& goal : goals_of_truth(box, given, formula)) goals.push_back(std::move(goal));
  }
  return goals;
}

}  // namespace lemmata::language
