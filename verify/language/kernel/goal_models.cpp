#include "lemmata/language/kernel/goal_models.hpp"

#include <bit>

namespace lemmata::language {
namespace {

std::vector<Fact> denial_and_given_facts(const Goal& goal) {
  std::vector<Fact> facts{negation(goal.wanted)};
  facts.insert(facts.end(), goal.given.begin(), goal.given.end());
  return facts;
}

std::vector<Term> terms_of_facts(const std::vector<Fact>& facts) {
  std::vector<Term> terms(facts.size());
  std::ranges::transform(facts, terms.begin(), &Fact::term);
  return terms;
}

}  // namespace

bool GoalModels::can_take(const Goal& goal) {
  const Variables uses = goal.uses();
  for (int i = 0; i < std::ssize(goal.box); ++i) {
    const Span range = goal.box[i].span();
    if ((uses & only(i)) != 0 && !(range.low <= range.high && range.magnitude() < 0x1p500))
      return false;
  }
  return std::popcount(uses) <= kMostModelVariables &&
         std::ssize(goal.given) < std::numeric_limits<ConstraintSet>::digits;
}

GoalModels::GoalModels(const Goal& goal)
    : facts_(denial_and_given_facts(goal)),
      modeller_(terms_of_facts(facts_)),
      models_(facts_.size()) {
  std::ranges::transform(modeller_.variables(), root_.begin(),
                         [&goal](int i) { return goal.box.at(i).span(); });
}

void GoalModels::select(int lane) {
  lane_ = lane;
  for (int k = 0; k < std::ssize(models_); ++k) modeller_[k].read(lane, models_[k]);
}

TaylorModel GoalModels::weighted_sum(std::span<const double> weights) const {
  TaylorModel sum{.variables = models_[0].variables};
  for (std::size_t k = 0; k < models_.size(); ++k) {
    if (weights[k] != 0) sum.add(weights[k], models_[k]);
  }
  return sum;
}

bool GoalModels::is_excluded(std::span<const double> weights) const {
  for (int k = 0; k < std::ssize(facts_); ++k) {
    if (weights[k] < 0 && facts_[k].sign != Sign::kZero) return false;
    if (weights[k] != 0 && facts_[k].fails_on(range_of(k))) return true;
  }
  return weighted_sum(weights).upper_bound() < 0;
}

bool GoalModels::hold_towards(ConstraintSet constraints, int i, bool upper) const {
  for (int k = 0; k < std::ssize(facts_); ++k) {
    if ((constraints >> k & 1) == 0 || !facts_[k].term->depends_on(modeller_.variables()[i]))
      continue;
    const Span slope = models_[k].slope(i);
    if (facts_[k].sign == Sign::kZero || (upper ? slope.low < 0 : slope.high > 0)) return false;
  }
  return true;
}

}  // namespace lemmata::language
