// The kernel's rules that change the box.

#include "lemmata/language/prover/rules.hpp"
#include "lemmata/language/terms/fold.hpp"
#include "lemmata/language/terms/normal_form.hpp"

namespace lemmata::language::rules {
namespace {

bool is_number(Term term) { return term->is_closed() && term->span.defined; }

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
  range.whole &= end.at->value.has_value();
  if (!range.whole) return range;
  const int inward = upper ? -1 : 1;
  const Rational at = inward * *end.at->value;
  range.end(upper) = {Term(inward * (end.open ? floor_of(at) + 1 : -floor_of(-at))), false};
  return range;
}

/// The goal where x is at the root, or beyond it, once the fact that says so has been dropped.
Goal beyond_root(Goal goal, const Step& step, Sign sign) {
  const Range range = goal.box[step.variable];
  const Term root = step.term;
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

// The two halves cover the range wherever the cut is.
Premises split(const Goal& goal, const Step& step) {
  const Range& range = goal.box.at(step.variable);
  if (!is_number(step.term) || (range.whole && !step.term->is_whole())) return std::nullopt;
  std::vector<Goal> halves(2, goal);
  halves[0].box[step.variable].high = {step.term, false};
  halves[1].box[step.variable].low = {range.whole ? step.term + 1 : step.term, false};
  return halves;
}

Premises pin(const Goal& goal, const Step& /*step*/) {
  Goal pinned = goal;
  for (int i = 0; i < std::ssize(goal.box); ++i) {
    if (goal.box[i].is_point()) pinned = replaced(pinned, variable(i), goal.box[i].low.at);
  }
  return {{pinned}};
}

Premises widen(const Goal& goal, const Step& step) {
  Goal wider = goal;
  wider.box.at(step.variable).end(step.upper) = {};
  return {{wider}};
}

Premises invert(const Goal& goal, const Step& step) {
  const Range& range = goal.box.at(step.variable);
  if (range.high.at || !(range.span().low > 0)) return std::nullopt;
  return {{change_variable(goal, step.variable, 1 / variable(step.variable), {0, true},
                           {1 / range.low.at, range.low.open})}};
}

Premises solve(const Goal& goal, const Step& step) {
  const Fact& h = goal.given.at(step.fact);
  const Term x = variable(step.variable);
  const Term product = step.factor * (step.upper ? step.term - x : x - step.term);
  NormalForm normal(goal.box);
  if (step.term->depends_on(step.variable) || !normal.is_zero(h.term - product))
    return std::nullopt;
  Goal rest = goal;
  rest.given.erase(rest.given.begin() + step.fact);
  std::vector<Goal> premises{beyond_root(rest, step, h.sign),
                             wanting(goal, {step.factor, Sign::kPositive})};
  require_defined(premises, goal, product);
  return premises;
}

Premises fraction(const Goal& goal, const Step& step) {
  const auto added = static_cast<int>(goal.box.size());
  if (step.term->op != fn::kFloor || added == kMostVariables) return std::nullopt;
  Goal relaxed = replaced(goal, step.term, step.term->args[0] - variable(added));
  relaxed.box.push_back({{0, false}, {1, true}, false, variable(added)});
  return {{relaxed}};
}

}  // namespace lemmata::language::rules
