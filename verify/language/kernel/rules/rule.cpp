#include "lemmata/language/kernel/rules/rule.hpp"

namespace lemmata::language {

Goal wanting(Goal goal, const Fact& wanted) {
  goal.wanted = wanted;
  return goal;
}

Goal replaced(Goal goal, Term from, Term to) {
  goal.wanted.term = replace(goal.wanted.term, {{from, to}});
  for (Fact& fact : goal.given) fact.term = replace(fact.term, {{from, to}});
  return goal;
}

Fact inside(const Range& range, bool upper, Term value) {
  const End& end = range.end(upper);
  if (!end.at) return {1};
  return {upper ? end.at - value : value - end.at, end.open ? Sign::kPositive : Sign::kNonNegative};
}

bool is_number(Term term) { return term->is_closed() && term->span.defined; }

void require_defined(std::vector<Goal>& premises, const Goal& goal, Term term) {
  for (Goal& premise : goals_of_definedness(goal.box, goal.given, term, goal.wanted.term)) {
    premises.push_back(std::move(premise));
  }
}

}  // namespace lemmata::language
