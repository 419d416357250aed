// Plans about the given facts and the box.

#include "lemmata/language/core/terms/calculus.hpp"
#include "lemmata/language/core/terms/normal_form.hpp"
#include "lemmata/language/core/terms/precise.hpp"
#include "lemmata/language/kernel/proof.hpp"
#include "lemmata/language/tactics/planners.hpp"

namespace lemmata::language {
namespace {

/// Solves given fact k for variable i, if it is linear in it.
std::optional<rule::Solve> solving(const Goal& goal, int k, int i) {
  NormalForm normal(goal.box);
  const Polynomial& h = normal.of(goal.given[k].term);
  std::map<Exponent, Polynomial> powers = h.in_powers_of(variable(i));
  powers.try_emplace(0);
  if (powers.size() != 2 || !powers.contains(kWhole)) return std::nullopt;
  const Term slope = normal.term_of(powers[kWhole]);
  const Term root = normal.term_of(normal.of(-normal.term_of(powers[0]) / slope));
  if (root->depends_on(i)) return std::nullopt;
  const bool falling = Encloser(goal.box)(slope).high <= 0;
  return rule::Solve{i, k, falling, root, falling ? -slope : slope};
}

std::optional<Step> tidying_of_fact(const Goal& goal, int k) {
  const Fact& fact = goal.given[k];
  rule::Weakening forget{k};
  const Encloser over_box(goal.box);
  if (fact.is_strict() ? over_box.is_positive(fact.term) : fact.holds_on(over_box(fact.term))) {
    return forget;
  }
  std::vector<int> free = free_variables(fact.term->uses, goal.box);
  std::ranges::reverse(free);
  if (free.size() != 1 && fact.sign != Sign::kZero) return std::nullopt;
  for (const int i : free) {
    const std::optional<rule::Solve> step = solving(goal, k, i);
    if (!step || !step->factor->is_closed() || (goal.box[i].integer && fact.sign == Sign::kZero)) {
      continue;
    }
    if (fact.sign == Sign::kZero) return step;
    const Range& range = goal.box[i];
    const std::optional<int> gain = sign_of(inside(range, step->upper, step->root).term);
    if (gain == -1 || (gain == 0 && range.end(step->upper).open)) return forget;
    if (sign_of(inside(range, !step->upper, step->root).term) != -1) return step;
  }
  return std::nullopt;
}

/// Multipliers of given fact k: small numbers, and Lagrange's at each hint.
std::vector<Term> multipliers(const Goal& goal, int k, const std::vector<Place>& hints) {
  std::vector<Term> found{1};
  const Term h = goal.given[k].term;
  for (const Place& hint : hints) {
    const Encloser at_hint(std::vector<Span>(hint.begin(), hint.end()));
    for (const int i : free_variables(h->uses, goal.box)) {
      const Span ratio = at_hint(derivative(goal.wanted.term, i)) / at_hint(derivative(h, i));
      if (!ratio.is_bounded()) continue;
      for (const Term simple : constants_near(ratio.low)) {
        const bool is_plain =
            simple->value ? denominator(*simple->value) <= 100 : abs(simple->span).low > 0.01;
        if (is_plain && std::ranges::find(found, simple) == found.end()) found.push_back(simple);
      }
    }
  }
  return found;
}

/// Extends `steps` by multiples of the facts from number k on that leave a constant of `rest`.
bool cancel(const Polynomial& rest, const std::vector<Polynomial>& facts, int k,
            std::vector<Step>& steps) {
  if (const std::optional<Rational> left = rest.constant(); left && *left >= 0) {
    steps.emplace_back(rule::Rewrite{Term(*left)});
    return true;
  }
  if (k == std::ssize(facts)) return false;
  if (cancel(rest, facts, k + 1, steps)) return true;
  for (const int multiple : {1, 2}) {
    steps.emplace_back(rule::Multiplier{k, multiple});
    if (cancel(rest - Polynomial(multiple) * facts[k], facts, k + 1, steps)) return true;
    steps.pop_back();
  }
  return false;
}

std::optional<Plan> sum_of_facts(const Goal& goal) {
  constexpr std::size_t kMostFacts = 7;
  constexpr int kDeepest = 8;
  const auto is_small = [](const Fact& fact) { return fact.term->depth <= kDeepest; };
  if (goal.given.empty() || goal.given.size() > kMostFacts || !is_small(goal.wanted) ||
      !std::ranges::all_of(goal.given, is_small)) {
    return std::nullopt;
  }
  try {
    NormalForm normal(goal.box);
    std::vector<Polynomial> facts;
    facts.reserve(goal.given.size());
    for (const Fact& fact : goal.given) facts.push_back(normal.of(fact.term));
    Plan plan{{}, 0};
    if (!cancel(normal.of(goal.wanted.term), facts, 0, plan.steps)) return std::nullopt;
    plan.steps.emplace_back(rule::Enclosure{});
    return plan;
  } catch (const Unevaluable&) {
    // There is no such plan without normal forms.
  }
  return std::nullopt;
}

void add_zooms(const Goal& goal, int i, const std::vector<Place>& hints, std::vector<Plan>& plans) {
  const Range& range = goal.box[i];
  const Span span = range.span();
  std::vector<double> cuts{cut_of(range)};
  if (!span.is_bounded() && !(span.low < 0 && span.high > 0)) {
    cuts = {4 * cuts[0], cuts[0], 64 * cuts[0]};
  } else if (span.is_bounded() && !hints.empty() && !range.integer) {
    const bool upper = hints[0][i] > span.midpoint();
    cuts.push_back(upper ? span.high - span.width() / 32 : span.low + span.width() / 32);
  }
  for (const double cut : cuts) {
    const Term at{Rational(cut)};
    if (is_interior(at, range)) plans.push_back({{rule::Split{i, at}}});
  }
}

void add_wedges(const Goal& goal, const std::vector<int>& free, std::vector<Plan>& plans) {
  for (const int i : free) {
    for (const int j : free) {
      if (j >= i || !goal.given.empty()) continue;
      const Span a = goal.box[i].span();
      const Span b = goal.box[j].span();
      if (a.high <= b.low || b.high <= a.low) continue;
      if (probe(replaced(goal, variable(i), variable(j))).touches.empty()) continue;
      plans.push_back({{rule::SignCases{variable(i) - variable(j)}}, 0});
    }
  }
}

}  // namespace

std::optional<Step> tidying_step(const Goal& goal) {
  for (int i = 0; i < std::ssize(goal.box); ++i) {
    if (goal.box[i].is_point() && (goal.uses() & only(i)) != 0) return rule::Pin{};
  }
  for (int k = 0; k < std::ssize(goal.given); ++k) {
    try {
      if (std::optional<Step> step = tidying_of_fact(goal, k)) return step;
    } catch (const Unevaluable&) {
      // A fact with no normal form stays as it is.
    }
  }
  return std::nullopt;
}

std::vector<Term> subterms_of_goal(const Goal& goal) {
  Term all = goal.wanted.term;
  for (const Fact& fact : goal.given) all = all + fact.term;
  return subterms(all);
}

std::vector<Term> non_smooth_parts(const Goal& goal) {
  std::vector<Term> parts = subterms_of_goal(goal);
  std::erase_if(parts, [](Term part) {
    const Op op = part->op;
    return part->is_closed() ||
           (op != fn::kAbs && op != Op::kMin && op != Op::kMax && op != Op::kIf);
  });
  return parts;
}

std::vector<Plan> shortcuts(const Goal& goal, const std::vector<Place>& /*hints*/) {
  std::vector<Plan> plans;
  if (std::optional<Plan> plan = sum_of_facts(goal)) plans.push_back(std::move(*plan));
  for (const Term part : subterms(goal.wanted.term)) {
    if (part->op != fn::kFloor || part->is_closed()) continue;
    plans.push_back({{rule::EliminateFloor{part}}, 0});
    break;
  }
  return plans;
}

std::vector<Plan> use_given_facts(const Goal& goal, const std::vector<Place>& hints) {
  std::vector<Plan> plans;
  const auto count = static_cast<int>(goal.given.size());
  for (int k = 0; k < count; ++k) {
    for (const Term multiplier : multipliers(goal, k, hints)) {
      plans.push_back({{rule::Multiplier{k, multiplier}, rule::Weakening{k}}, 0});
    }
  }
  std::vector<rule::Solve> solutions;
  for (int k = 0; k < count; ++k) {
    for (const int i : free_variables(goal.given[k].term->uses, goal.box)) {
      if (const auto step = solving(goal, k, i)) solutions.push_back(*step);
    }
  }
  // A substitution that keeps an end of 0, or has none, gives the plainest polynomial.
  std::ranges::stable_sort(solutions, {}, [&goal](const rule::Solve& step) {
    const Term far = goal.box[step.variable].end(!step.upper).at;
    return far ? (far->is(0) ? 1 : 2) : 0;
  });
  for (const rule::Solve& step : solutions) {
    using enum rule::MinimumOnLine::Reason;
    plans.push_back(
        {{rule::MinimumOnLine{step.variable, step.root, step.upper ? kFallsBelow : kRisesAbove}}});
  }
  for (const rule::Solve& step : solutions) plans.push_back({{step}});
  for (int k = 0; k < count; ++k) {
    if (count > 1) plans.push_back({{rule::Weakening{k}}, 0});
    plans.push_back({{rule::Contraposition{k}, rule::Weakening{k}}, 0});
  }
  for (int k = 0; k < count; ++k) plans.push_back({{rule::Contraposition{k}}, 2});
  return plans;
}

std::vector<Plan> reshape(const Goal& goal, const std::vector<Place>& hints) {
  std::vector<Plan> plans;

  const std::vector<int> free = free_variables(goal.wanted.term->uses, goal.box);
  Plan widening{{}, 0};
  for (const int i : free) {
    plans.push_back({{rule::Reciprocal{i}}});
    if (goal.box[i].high.at && goal.box[i].span().low >= 0) {
      widening.steps.emplace_back(rule::Widen{i, true});
    }
  }
  if (widening.steps.size() > 1) plans.push_back(widening);
  add_wedges(goal, free, plans);
  for (const Place& hint : hints) {
    const auto point = free.size() > 1 ? touching_point(goal, hint) : std::nullopt;
    if (!point) continue;
    for (const int i : free) {
      if (!is_interior((*point)[i], goal.box[i])) continue;
      plans.push_back({{rule::Split{i, (*point)[i]}}});
    }
    break;
  }
  for (const int i : free) add_zooms(goal, i, hints, plans);
  return plans;
}

}  // namespace lemmata::language
