#include "lemmata/language/kernel/rules/enclosures.hpp"

#include "lemmata/language/core/terms/precise.hpp"

namespace lemmata::language::rule {
namespace {

Premises closed_if(bool holds) { return holds ? Premises(std::in_place) : std::nullopt; }

}  // namespace

Premises Enclosure::premises(const Goal& goal) const {
  const Term g = goal.wanted.term;
  if (g->op == Op::kUndefined) return closed_if(true);
  const Encloser over_box(goal.box);
  return closed_if(goal.wanted.is_strict() ? over_box.is_positive(g) : over_box.is_non_negative(g));
}

Premises TaylorForm::premises(const Goal& goal) const {
  const auto enclosure = precise ? precise_taylor_enclosure : taylor_enclosure;
  return closed_if(order >= 1 &&
                   goal.wanted.holds_on(enclosure(goal.wanted.term, goal.box, order)));
}

Premises SignOfConstant::premises(const Goal& goal) const {
  const Term g = goal.wanted.term;
  if (!g->is_closed()) return std::nullopt;
  const std::optional<int> sign = g->op == Op::kUndefined ? 1 : sign_of(g);
  return closed_if(sign && goal.wanted.holds_on(*sign));
}

}  // namespace lemmata::language::rule
