#include "lemmata/language/kernel/rules/logic.hpp"

namespace lemmata::language::rule {

Premises Weakening::premises(const Goal& goal) const {
  if (fact < 0 || fact >= std::ssize(goal.given)) return std::nullopt;
  Goal weaker = goal;
  weaker.given.erase(weaker.given.begin() + fact);
  return {{weaker}};
}

Premises Contraposition::premises(const Goal& goal) const {
  Goal swapped = goal;
  Fact& h = swapped.given.at(fact);
  if (h.sign == Sign::kZero) h = {reversed ? negative(h.term) : h.term};
  swapped.wanted = negation(h);
  h = negation(goal.wanted);
  return {{swapped}};
}

Premises Multiplier::premises(const Goal& goal) const {
  const Fact& h = goal.given.at(fact);
  const bool is_positive = is_number(times) && times->span.low > 0;
  if (!is_positive && h.sign != Sign::kZero) return std::nullopt;
  const Sign sign = h.is_strict() ? Sign::kNonNegative : goal.wanted.sign;
  std::vector<Goal> all{wanting(goal, {goal.wanted.term - times * h.term, sign})};
  require_defined(all, goal, times);
  return all;
}

Premises SignCases::premises(const Goal& goal) const {
  std::vector<Goal> cases{goal, goal};
  cases[0].given.push_back({term});
  cases[1].given.push_back({negative(term)});
  require_defined(cases, goal, term);
  return cases;
}

std::optional<std::array<Term, 3>> Branches::choice() const {
  const auto& [a, b, c] = term->args;
  if (term->op == fn::kAbs) return {{make(Op::kLessEqual, 0, a), a, negative(a)}};
  if (term->op == Op::kMin) return {{make(Op::kLessEqual, a, b), a, b}};
  if (term->op == Op::kMax) return {{make(Op::kLessEqual, a, b), b, a}};
  return term->op == Op::kIf ? std::optional(term->args) : std::nullopt;
}

Premises Branches::premises(const Goal& goal) const {
  const std::optional<std::array<Term, 3>> parts = choice();
  if (!parts) return std::nullopt;
  const auto& [condition, then, otherwise] = *parts;
  std::vector<Goal> cases;
  for (const bool truth : {true, false}) {
    for (const std::vector<Fact>& facts : disjunctive_form(truth, condition)) {
      Goal& premise = cases.emplace_back(replaced(goal, term, truth ? then : otherwise));
      premise.given.insert(premise.given.end(), facts.begin(), facts.end());
    }
  }
  require_defined(cases, goal, condition);
  return cases;
}

}  // namespace lemmata::language::rule
