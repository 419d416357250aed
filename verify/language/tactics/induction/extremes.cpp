#include "lemmata/language/tactics/induction/extremes.hpp"

#include "lemmata/language/core/terms/calculus.hpp"

namespace lemmata::language {
namespace {

constexpr std::size_t kGoalAtTheBound = 1;  ///< Its place among the premises of MinimumOnLine.

/// The step to the bound on variable i, if the fact is one.
std::optional<rule::MinimumOnLine> step_to_bound(const Fact& fact, int i) {
  using enum rule::MinimumOnLine::Reason;
  const Term slope = derivative(fact.term, i);
  if (!slope->value || slope->is(0) || fact.sign == Sign::kZero) return std::nullopt;
  const Term bound = replace(fact.term, {{variable(i), 0}}) / -slope;
  return rule::MinimumOnLine{i, bound, *slope->value > 0 ? kRisesAbove : kFallsBelow};
}

/// A proof of each premise but the goal at the bound, which gets a null. Empty if one has none.
std::vector<ProofTree> side_conditions_of(const Premises& premises,
                                          const std::function<ProofTree(const Goal&)>& prove) {
  std::vector<ProofTree> proofs;
  for (const Goal& premise : premises.value_or(std::vector<Goal>())) {
    const bool is_side_condition = proofs.size() != kGoalAtTheBound;
    proofs.push_back(is_side_condition ? prove(premise) : nullptr);
    if (is_side_condition && !proofs.back()) return {};
  }
  return proofs;
}

}  // namespace

ProofTree by_extremes(const Goal& goal, Variables variables,
                      const std::function<ProofTree(const Goal&)>& prove) {
  std::vector<int> movable = free_variables(variables & goal.wanted.term->uses, goal.box);
  std::ranges::reverse(movable);
  for (const int i : movable) {
    for (auto k = std::ssize(goal.given) - 1; k >= 0; --k) {
      const std::optional<rule::MinimumOnLine> step = step_to_bound(goal.given[k], i);
      if (!step) continue;
      const Premises premises = premises_of(goal, *step);
      std::vector<ProofTree> proofs = side_conditions_of(premises, prove);
      if (proofs.empty()) continue;
      const Goal& rest = premises->at(kGoalAtTheBound);
      ProofTree proof = by_extremes(rest, variables & ~only(i), prove);
      if (!proof) proof = prove(rest);
      proofs[kGoalAtTheBound] = proof;
      return proof ? infer(*step, proofs) : nullptr;
    }
  }
  return nullptr;
}

}  // namespace lemmata::language
