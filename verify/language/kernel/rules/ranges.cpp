#include "lemmata/language/kernel/rules/ranges.hpp"

#include "lemmata/language/core/terms/fold.hpp"
#include "lemmata/language/core/terms/normal_form.hpp"

namespace lemmata::language::rule {
namespace {

/// `goal` with variable i standing for `value`, in which i has the range from `low` to `high`.
Goal change_variable(const Goal& goal, int i, Term value, const End& low, const End& high) {
  Goal changed = replaced(goal, variable(i), value);
  changed.box[i] = {low, high, false, goal.box[i].original};
  for (Range& range : changed.box) range.original = replace(range.original, {{variable(i), value}});
  return changed;
}

/// `range` with this end in place of its own.
Range with_end(Range range, bool upper, const End& end) {
  range.end(upper) = end;
  range.integer &= end.at->value.has_value();
  if (!range.integer) return range;
  const int inward = upper ? -1 : 1;
  const Rational at = inward * *end.at->value;
  range.end(upper) = {Term(inward * (end.open ? floor_of(at) + 1 : -floor_of(-at))), false};
  return range;
}

/// The goal where x is at the root, or beyond it, once the fact that says so has been dropped.
Goal beyond_root(Goal goal, const Solve& step, Sign sign) {
  const Range range = goal.box[step.variable];
  const Term root = step.root;
  const End start{0, sign == Sign::kPositive};
  if (sign != Sign::kZero && is_number(root)) {
    goal.box[step.variable] = with_end(range, step.upper, {root, start.open});
    return goal;
  }
  const Term x = variable(step.variable);
  const End& far = range.end(!step.upper);
  goal.given.push_back(inside(range, step.upper, x));
  Fact room = inside(range, !step.upper, root);
  if (start.open) room.sign = Sign::kPositive;
  goal.given.push_back(room);
  if (sign == Sign::kZero) return change_variable(goal, step.variable, root, start, start);
  if (!far.at)
    return change_variable(goal, step.variable, step.upper ? root - x : root + x, start, {});
  // The new variable is 1 at the root, so that a range that starts at 0 gives plain x·root.
  return change_variable(goal, step.variable, far.at + x * (root - far.at), {0, far.open},
                         {1, start.open});
}

}  // namespace

Premises Split::premises(const Goal& goal) const {
  const Range& range = goal.box.at(variable);
  if (!is_number(at) || (range.integer && !at->is_integer())) return std::nullopt;
  std::vector<Goal> halves(2, goal);
  halves[0].box[variable].high = {at, false};
  halves[1].box[variable].low = {range.integer ? at + 1 : at, false};
  return halves;
}

Premises Pin::premises(const Goal& goal) const {
  Goal pinned = goal;
  for (int i = 0; i < std::ssize(goal.box); ++i) {
    if (goal.box[i].is_point()) pinned = replaced(pinned, variable(i), goal.box[i].low.at);
  }
  return {{pinned}};
}

Premises Widen::premises(const Goal& goal) const {
  Goal wider = goal;
  wider.box.at(variable).end(upper) = {};
  return {{wider}};
}

Premises Reciprocal::premises(const Goal& goal) const {
  const Range& range = goal.box.at(variable);
  if (range.high.at || !(range.span().low > 0)) return std::nullopt;
  return {{change_variable(goal, variable, 1 / language::variable(variable), {0, true},
                           {1 / range.low.at, range.low.open})}};
}

Premises Solve::premises(const Goal& goal) const {
  const Fact& h = goal.given.at(fact);
  const Term x = language::variable(variable);
  const Term product = factor * (upper ? root - x : x - root);
  if (root->depends_on(variable)) return std::nullopt;
  if (!NormalForm(goal.box).is_zero(h.term - product)) return std::nullopt;
  Goal rest = goal;
  rest.given.erase(rest.given.begin() + fact);
  std::vector<Goal> all{beyond_root(rest, *this, h.sign), wanting(goal, {factor, Sign::kPositive})};
  require_defined(all, goal, product);
  return all;
}

Premises EliminateFloor::premises(const Goal& goal) const {
  const auto added = static_cast<int>(goal.box.size());
  if (term->op != fn::kFloor || added == kMostVariables) return std::nullopt;
  Goal relaxed = replaced(goal, term, term->args[0] - variable(added));
  relaxed.box.push_back({{0, false}, {1, true}, false, variable(added)});
  return {{relaxed}};
}

}  // namespace lemmata::language::rule
