#include "lemmata/language/kernel/rules/derivatives.hpp"

#include "lemmata/language/core/evaluate/value.hpp"
#include "lemmata/language/core/terms/calculus.hpp"
#include "lemmata/numeric/elimination.hpp"

namespace lemmata::language::rule {
namespace {

/// A goal on whole segments in the direction of variable i. Only the facts that do not depend on
/// the variable are known all along one.
Goal along(const Goal& goal, int i, bool interior) {
  Goal segments{goal.box, {}, {0}};
  for (const Fact& fact : goal.given) {
    if (!fact.term->depends_on(i)) segments.given.push_back(fact);
  }
  Range& range = segments.box.at(i);
  range.integer = false;
  if (interior) range.low.open = range.high.open = true;
  return segments;
}

/// Adds the goals that `term` is defined wherever `goal` says anything, for a goal from along().
/// Of what is known about `g`, only the parts without the variable carry along a segment.
void require_along(std::vector<Goal>& premises, const Goal& goal, Term term, Term g, int i) {
  Term known = 0;
  const std::vector<Term> parts = subterms(g);
  if (std::ranges::none_of(parts, [](Term part) { return part->op == Op::kIf; })) {
    for (const Term part : parts) {
      if (!part->total && !part->depends_on(i)) known = known + part;
    }
  }
  require_defined(premises, wanting(goal, {known}), term);
}

/// Whether every symmetric matrix in the lower triangle is positive definite, by elimination.
bool is_positive_definite(Value<Span> a) {
  const auto judge = [&a](Index k) {
    return a(k, k).defined && a(k, k).low > 0 ? Pivot::kUse : Pivot::kStop;
  };
  return eliminate_symmetric(a, a.rows, judge) == a.rows;
}

}  // namespace

Premises Monotonicity::premises(const Goal& goal) const {
  const End& end = goal.box.at(variable).end(upper);
  const Encloser over_box(goal.box);
  // How fast a term grows away from the end.
  const auto growth = [&](Term term) {
    const Span slope = over_box(derivative(term, variable));
    if (!slope.defined || !over_box(term).defined) return Span::indeterminate();
    return upper ? -slope : slope;
  };
  const Span slope = growth(goal.wanted.term);
  if (!end.at || slope.low < 0) return std::nullopt;
  Goal at_end = goal;
  at_end.box[variable].low = at_end.box[variable].high = {end.at, false};
  if (end.open && slope.low > 0) at_end.wanted.sign = Sign::kNonNegative;
  std::erase_if(at_end.given, [&](const Fact& fact) {
    return fact.term->depends_on(variable) &&
           (fact.sign == Sign::kZero || growth(fact.term).high > 0);
  });
  return {{at_end}};
}

Premises RiseFromEnd::premises(const Goal& goal) const {
  const int i = variable;
  const End& end = goal.box.at(i).end(upper);
  const Term g = goal.wanted.term;
  const Term slope = derivative(g, i);
  if (slope->op == Op::kUndefined) return std::nullopt;
  if (strictly && !end.open) return std::nullopt;
  const Limit start = limit(g, i, end.at, upper ? 1 : -1);
  if (!start.value || start.value->op == Op::kUndefined) return std::nullopt;

  const Goal segments = along(goal, i, true);
  const Sign plain = Sign::kNonNegative;
  std::vector<Goal> all{
      wanting(segments, {upper ? negative(slope) : slope, strictly ? Sign::kPositive : plain}),
      wanting(along(goal, i, false), {start.value, strictly ? plain : goal.wanted.sign})};
  Term needed = 0;
  for (const Term part : start.needed) needed = part->total ? needed : needed + part;
  require_along(all, along(goal, i, false), needed, g, i);
  require_along(all, segments, g + slope, g, i);
  return all;
}

Premises MinimumOnLine::premises(const Goal& goal) const {
  const int i = variable;
  const Term x = language::variable(i);
  const Term g = goal.wanted.term;
  const Term slope = derivative(g, i);
  if (slope->op == Op::kUndefined) return std::nullopt;
  if (at->depends_on(i)) return std::nullopt;
  const Goal closed = along(goal, i, false);
  const Goal interior = along(goal, i, true);
  const bool below = reason == Reason::kFallsBelow;
  Term rise = below ? negative(slope) : slope;
  if (!is_one_sided()) rise = reason == Reason::kSlope ? slope * (x - at) : derivative(slope, i);
  const Term flat = reason == Reason::kConvexity ? replace(slope, {{x, at}}) : 0;
  std::vector<Goal> all{wanting(interior, {rise}),
                        wanting(closed, {replace(g, {{x, at}}), goal.wanted.sign}),
                        wanting(closed, {flat}),
                        wanting(closed, {negative(flat)}),
                        wanting(closed, inside(goal.box[i], false, at)),
                        wanting(closed, inside(goal.box[i], true, at))};
  if (is_one_sided()) all.push_back(wanting(goal, {below ? at - x : x - at}));
  require_along(all, closed, g + at + flat, g, i);
  require_along(all, interior, slope + rise, g, i);
  return all;
}

Premises ConvexMinimum::premises(const Goal& goal) const {
  const Term g = goal.wanted.term;
  const std::vector<int> free = free_variables(g->uses, goal.box);
  std::vector<std::pair<Term, Term>> centre;
  std::vector<Span> spans;
  for (const Range& range : goal.box) spans.push_back(range.span());
  for (const int i : free) {
    const Term at = point.at(i);
    if (!is_number(at)) return std::nullopt;
    centre.emplace_back(variable(i), at);
    spans[i] = hull(spans[i], at->span);
  }
  const Encloser around(spans);
  const Goal plain{goal.box, {}, {replace(g, centre), goal.wanted.sign}};
  std::vector<Goal> all{plain};
  Value<Span> hessian;
  hessian.rows = hessian.cols = static_cast<int>(free.size());
  for (const int i : free) {
    const Term slope = derivative(g, i);
    if (!around(g).defined || !around(slope).defined) return std::nullopt;
    all.push_back(wanting(plain, {replace(slope, centre)}));
    all.push_back(wanting(plain, {-replace(slope, centre)}));
    for (const int j : free) hessian.entries.push_back(around(derivative(slope, j)));
  }
  if (!is_positive_definite(hessian)) return std::nullopt;
  return all;
}

}  // namespace lemmata::language::rule
