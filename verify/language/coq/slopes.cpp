// The kernel's steps that rest on the mean value theorem.

#include <fmt/format.h>

#include "lemmata/language/coq/scope.hpp"
#include "lemmata/language/core/evaluate/value.hpp"
#include "lemmata/language/core/terms/calculus.hpp"
#include "lemmata/numeric/elimination.hpp"

namespace lemmata::language::coq {
namespace {

/// Compares a term at variable i's own value with the term at `start`, by a lemma of the prelude.
struct Segment {
  Term term;
  int variable = 0;
  Term start;
  std::string lemma;
  int order = 1;  ///< Of the derivative whose sign the lemma needs.
  bool strictly = false;
  /// If the slope is only bounded: by this much, over at most this distance.
  std::optional<std::pair<Term, Term>> at_most;

  [[nodiscard]] Substitution at_start() const {
    return {{language::variable(variable), written(start)}};
  }

  /// `sign` proves what the lemma needs of the derivative, at a point strictly inside. The lemma's
  /// last premise, if it has one, follows from the context by lra.
  void compare(Scope& scope, const std::function<std::string(Scope&)>& sign) const {
    Library& library = scope.library();
    std::vector<Term> terms{term};
    while (std::ssize(terms) <= order) terms.push_back(derivative(terms.back(), variable));
    const std::string x = variable_name(variable);
    std::string call = lemma;
    for (const Term each : terms) call += fmt::format(" (fun {} => {})", x, written(each)->text);
    call += fmt::format(" {} {}", written(start)->operand(), x);
    call += ' ' + scope.use(library.continuity_of(term, variable), at_start());
    call += ' ' + scope.use(library.continuity_of(term, variable));
    if (order == 2) call += ' ' + scope.use(library.continuity_of(terms[1], variable), at_start());

    std::string least = written(term, at_start())->text;
    if (at_most) {
      const std::array factors{written(at_most->first)->operand(),
                               written(at_most->second)->operand()};
      call += fmt::format(" {}", fmt::join(factors, " "));
      least += fmt::format(" - {}", fmt::join(factors, " * "));
    }
    scope.say(fmt::format("assert ({} : {} {} {})", scope.fresh(), least,
                          strictly ? "<" : "<=", written(term)->text));
    scope.block([&](Scope& outer) {
      outer.say(fmt::format("apply ({}); [ | cbv beta; lra .. ]", call));
      outer.retire(variable);
      outer.forget(variable);
      const std::string between = outer.fresh("between");
      outer.say(fmt::format("intros {0} {1}; unfold between in {1}", x, between));
      outer.add_bound(between);
      Range inside = outer.box()[variable];
      inside.integer = false;
      inside.low.open = inside.high.open = true;
      outer.set_range(variable, inside);
      for (int k = 0; k < order; ++k) {
        const std::string slope = outer.use(library.slope_of(terms[k], variable));
        outer.say(fmt::format("split; [ exact {} | ]", slope));
      }
      outer.say(fmt::format("clear - {}; lra", sign(outer)));
    });
  }
};

/// From an end of the variable's range, or from a point on that side of it.
Segment from_end(Term term, int i, bool upper, Term start, bool strictly) {
  if (!start) throw NotExportable("its proof takes a limit at infinity");
  return {term,  i,
          start, fmt::format("{}{}", upper ? "falling" : "rising", strictly ? "_strictly" : ""),
          1,     strictly};
}

/// Uses the premise about the wanted term at the segment's start, where that is written out.
void finish(const StepScript& script, const Segment& segment, int premise) {
  script.use(script.scope, premise);
  settle(script.scope, written(segment.term, segment.at_start()));
  script.scope.say("lra");
}

/// Whether plain enclosures show it, once the box is halved along each variable in turn.
bool halving_suffices(std::vector<Span> spans, const std::vector<int>& free, Term term, int done) {
  if (Encloser(spans)(term).low > 0) return true;
  if (done == kMostHalvings) return false;
  const int i = free[done % free.size()];
  const Span whole = spans[i];
  return std::ranges::all_of(
      std::array{Span(whole.low, whole.midpoint()), Span(whole.midpoint(), whole.high)},
      [&](const Span& half) {
        spans[i] = half;
        return halving_suffices(spans, free, term, done + 1);
      });
}

/// dᵀHd as a sum of squares times the pivots of H, of which only the lower triangle is read.
Term completed_squares(Value<Term> h, const std::vector<Term>& d) {
  eliminate_symmetric(h, h.rows, [](Index /*k*/) { return Pivot::kUse; });
  Term sum = 0;
  for (int k = 0; k < h.rows; ++k) {
    Term base = d[k];
    for (int i = k + 1; i < h.rows; ++i) base = base + h(i, k) / h(k, k) * d[i];
    sum = sum + h(k, k) * pow(base, 2);
  }
  return sum;
}

}  // namespace

// Coq's mean value form is for one variable, so the others are moved to the centre one by one.
std::string by_taylor(Scope& scope, const Assertion& assertion, int order) {
  const std::vector<int> free = free_variables(assertion.term->uses, scope.box());
  std::vector<Span> spans;
  for (const Range& range : scope.box()) spans.push_back(range.span());
  if (free.size() < 2 || halving_suffices(spans, free, assertion.term, 0))
    return by_interval(scope, assertion, order);
  const int i = free.back();
  const Term slope = make(fn::kAbs, derivative(assertion.term, i));
  const Term steepest{Rational(Encloser(spans)(slope).high)};
  const Term radius{Rational((spans[i] - spans[i].midpoint()).magnitude())};
  const Segment segment{.term = assertion.term,
                        .variable = i,
                        .start = Term(Rational(spans[i].midpoint())),
                        .lemma = "at_most",
                        .at_most = {{steepest, radius}}};
  for (const bool upper : {false, true}) {
    const Term end = scope.box()[i].end(upper).at;
    scope.need({radius + (upper ? segment.start - end : end - segment.start)});
  }
  segment.compare(scope, [&](Scope& inner) {
    return inner.need(
        operation(Op::kSub, {written(steepest),
                             operation(fn::kAbs, {written(derivative(assertion.term, i))})}),
        SignCondition::kNonNegative);
  });
  const Term rest = settle(scope, written(assertion.term, segment.at_start())).expression->value;
  by_taylor(scope, {rest - steepest * radius, assertion.relation}, order);
  return scope.state(proposition(written(assertion.term), assertion.relation), "lra");
}

// Along the segment from the minimum, in a new variable, the term is convex.
void write_step(const StepScript& script, const rule::ConvexMinimum& step) {
  const Goal& goal = script.goal;
  const auto added = static_cast<int>(goal.box.size());
  const std::vector<int> free = free_variables(goal.wanted.term->uses, goal.box);
  std::vector<Term> direction;
  std::vector<std::pair<Term, Term>> along;
  for (const int i : free) {
    direction.push_back(variable(i) - step.point[i]);
    along.emplace_back(variable(i), step.point[i] + variable(added) * direction.back());
  }
  Value<Term> hessian;
  hessian.rows = hessian.cols = static_cast<int>(free.size());
  for (const int i : free) {
    for (const int j : free)
      hessian.entries.push_back(replace(derivative(derivative(goal.wanted.term, i), j), along));
  }
  Goal line{goal.box, {}, {replace(goal.wanted.term, along), goal.wanted.sign}};
  line.box.push_back({{0, false}, {1, false}});
  const rule::MinimumOnLine convex{added, 0, rule::MinimumOnLine::Reason::kConvexity};
  const rule::Rewrite squares{completed_squares(hessian, direction)};
  const Lemma& lemma = script.scope.library().lemma_by(line, {convex, squares});
  const Substitution at_end{{variable(added), number(1)}};
  script.scope.use(lemma, at_end);
  const Rewritten end = settle(script.scope, written(line.wanted.term, at_end));
  identity(script.scope, end.expression, written(goal.wanted.term));
  script.scope.say("lra");
}

void write_step(const StepScript& script, const rule::Monotonicity& step) {
  const Goal& premise = script.premises[0];
  const Term end = script.goal.box[step.variable].end(step.upper).at;
  const auto grows = [&](Term term, bool strictly) {
    const Term slope = derivative(term, step.variable);
    const Assertion sign{step.upper ? -slope : slope,
                         strictly ? SignCondition::kPositive : SignCondition::kNonNegative};
    from_end(term, step.variable, step.upper, end, strictly)
        .compare(script.scope, [&sign](Scope& inner) { return inner.need(sign); });
  };
  const Substitution at_end{{variable(step.variable), written(end)}};
  grows(premise.wanted.term, premise.wanted.sign != script.goal.wanted.sign);
  for (const Fact& fact : premise.given) {
    if (!fact.term->depends_on(step.variable)) continue;
    grows(-fact.term, false);
    script.scope.state(proposition(written(fact.term, at_end), assertion_of(fact).relation), "lra");
  }
  script.use(script.scope, 0, at_end);
  script.scope.say("lra");
}

void write_step(const StepScript& script, const rule::RiseFromEnd& step) {
  const Segment segment =
      from_end(script.goal.wanted.term, step.variable, step.upper,
               script.goal.box[step.variable].end(step.upper).at, step.strictly);
  segment.compare(script.scope, [&script](Scope& inner) { return script.use(inner, 0); });
  finish(script, segment, 1);
}

void write_step(const StepScript& script, const rule::MinimumOnLine& step) {
  using enum rule::MinimumOnLine::Reason;
  Scope& scope = script.scope;
  const Term g = script.goal.wanted.term;
  const bool is_convex = step.reason == kConvexity;
  Segment segment{g, step.variable, step.at, is_convex ? "convex" : "valley", is_convex ? 2 : 1};
  for (const int within_range : {4, 5}) scope.add_bound(script.use(scope, within_range));
  if (step.is_one_sided()) {
    segment = from_end(g, step.variable, step.reason == kFallsBelow, step.at, false);
    scope.add_bound(script.use(scope, 6));
  } else if (is_convex) {
    for (const int flat : {2, 3}) script.use(scope, flat);
    settle(scope, written(derivative(g, step.variable), segment.at_start()));
  }
  segment.compare(scope, [&script](Scope& inner) { return script.use(inner, 0); });
  finish(script, segment, 1);
}

}  // namespace lemmata::language::coq
