// Plans about the wanted term.

#include <numeric>

#include "lemmata/language/core/terms/calculus.hpp"
#include "lemmata/language/kernel/proof.hpp"
#include "lemmata/language/tactics/algebra.hpp"
#include "lemmata/language/tactics/planners.hpp"
#include "lemmata/language/tactics/polynomial/forms.hpp"

namespace lemmata::language {
namespace {

/// The degree of the roots in a polynomial; 1 if it has none.
int root_degree(const Polynomial& p) {
  Exponent unit = kWhole;
  for (const auto& part : p.parts) {
    for (const auto& [atom, exponent] : part.first) {
      if (atom->op != fn::kExp && !atom->is_closed()) unit = std::gcd(unit, exponent);
    }
  }
  return static_cast<int>(kWhole / unit);
}

/// Ways to compare the sides of `difference`, which is a − b, through powers or logarithms.
void add_comparisons(Term difference, int degree, bool exponential, std::vector<Plan>& plans) {
  if (difference->op != Op::kSub) return;
  if (degree > 1) plans.push_back({{rule::Rewrite{difference}, rule::Powers{degree}}});
  if (exponential) plans.push_back({{rule::Rewrite{difference}, rule::Logarithms{}}});
}

/// For a·x² + b·x + c: the square, plus the rest over 4a.
Term completed_square(NormalForm& normal, std::map<Exponent, Polynomial> powers, Term x) {
  const Polynomial& a = powers[2 * kWhole];
  const Polynomial& b = powers[kWhole];
  const Polynomial& c = powers[0];
  if (powers.size() != 3 || a.is_zero() || b.is_zero() || x->is_closed()) return {};
  const Term square = pow(2 * normal.term_of(a) * x + normal.term_of(b), 2);
  return (square + normal.term_of(Polynomial(4) * a * c - b * b)) / (4 * normal.term_of(a));
}

/// For a·f + b with one function f: the ways to get f alone, where a derivative removes it.
void add_isolations(const Goal& goal, NormalForm& normal, const Polynomial& p, Term atom,
                    std::vector<Plan>& plans) {
  const std::map<Exponent, Polynomial> powers = p.in_powers_of(atom);
  if (powers.size() != 2 || atom->is_closed()) return;
  const auto& [top, coefficient] = *powers.rbegin();
  const Term a = normal.term_of(coefficient);
  const Term b = normal.term_of(powers.begin()->second) * power_term(atom, powers.begin()->first);
  const Term f = power_term(atom, top);
  const int degree = root_degree(Polynomial(1, {{atom, top}}));
  if (atom->op == Op::kVariable && degree == 1) return;
  const int sign = likely_sign(goal, a);
  if (sign == 0) return;
  if (degree > 1 || atom->op == fn::kExp) {
    add_comparisons(sign > 0 ? a * f - (-b) : b - (-a) * f, degree, atom->op == fn::kExp, plans);
  }
  if (degree > 1 || a->is_closed()) return;
  const Term alone = sign * f + b / (sign * a);
  plans.push_back({{rule::Rewrite{sign * a * alone}, rule::Parts{}}});
}

/// Where the slope in variable i may vanish: at another variable, or where a linear form does.
std::vector<Term> stationary_points(const Goal& goal, int i, const std::vector<int>& free) {
  std::vector<Term> points;
  NormalForm normal(goal.box);
  const Term x = variable(i);
  const Polynomial slope = normal.factor(normal.of(derivative(goal.wanted.term, i))).rest;
  for (const Term atom : slope.atoms()) {
    const std::map<Exponent, Polynomial> powers = slope.in_powers_of(atom);
    const bool invertible =
        atom == x || (atom->args[0] == x && (atom->op == fn::kExp || atom->op == fn::kLog));
    if (!invertible || powers.size() != 2) continue;
    const Term ratio =
        -normal.term_of(powers.begin()->second) / normal.term_of(powers.rbegin()->second);
    if (ratio->depends_on(i)) continue;
    const Term value = pow(ratio, Term(Rational(kWhole, powers.rbegin()->first)));
    const Term root = atom == x ? value : make(atom->op == fn::kExp ? fn::kLog : fn::kExp, value);
    if (root->op != Op::kUndefined) points.push_back(root);
  }
  for (const int j : free) {
    if (j == i || std::ranges::find(points, variable(j)) != points.end()) continue;
    const Goal level = wanting(goal, {-make(fn::kAbs, derivative(goal.wanted.term, i))});
    if (!probe(replaced(level, x, variable(j))).violation) points.push_back(variable(j));
  }
  return points;
}

}  // namespace

std::vector<Plan> simplify(const Goal& goal, const std::vector<Place>& /*hints*/) {
  const Term g = goal.wanted.term;
  NormalForm normal(goal.box);
  if (normal.is_zero(g)) return {{{rule::Rewrite{0}}, 0}};
  std::vector<Plan> plans{{{rule::Parts{}}, 0}};
  if (g->op == Op::kAdd && goal.wanted.is_strict()) {
    plans.push_back({{rule::Parts{.second_is_strict = true}}, 0});
  }
  if (const Term squares = sum_of_squares(normal, goal.box, normal.of(g))) {
    plans.push_back({{rule::Rewrite{squares}, rule::Enclosure{}}, 0});
  }
  const Term product = factored(normal, goal, g);
  if (product != g) plans.push_back({{rule::Rewrite{product}}, 0});
  return plans;
}

std::vector<Plan> clear_denominators(const Goal& goal, const std::vector<Place>& /*hints*/) {
  const Term g = goal.wanted.term;
  const auto divides = [](Term part) {
    return part->op == Op::kDiv && !part->args[1]->is_closed();
  };
  if (std::ranges::none_of(subterms(g), divides)) return {};
  NormalForm normal(goal.box);
  const Term product = factored(normal, goal, g);
  return {{{rule::Rewrite{product}, rule::Parts{}}, 0}};
}

std::vector<Plan> isolate(const Goal& goal, const std::vector<Place>& /*hints*/) {
  const Term g = goal.wanted.term;
  NormalForm normal(goal.box);
  const Polynomial p = normal.of(g);
  const std::vector<Term> atoms = p.atoms();
  const bool exponential = std::ranges::any_of(
      atoms, [](Term atom) { return atom->op == fn::kExp && !atom->is_closed(); });
  std::vector<Plan> plans;
  add_comparisons(g, root_degree(p), exponential, plans);
  Polynomial gains;
  for (const auto& [monomial, coefficient] : p.parts) {
    if (coefficient > 0) gains.add(monomial, coefficient);
  }
  const Term by_sign = normal.term_of(gains) - normal.term_of(gains - p);
  if (by_sign != g) add_comparisons(by_sign, root_degree(p), exponential, plans);
  for (const Term atom : atoms) add_isolations(goal, normal, p, atom, plans);
  for (const Term atom : atoms) {
    const Term square =
        atoms.size() > 1 ? completed_square(normal, p.in_powers_of(atom), atom) : Term();
    if (!square) continue;
    plans.push_back({{rule::Rewrite{square}, rule::Parts{}, rule::Parts{}}});
  }
  return plans;
}

std::vector<Plan> differentiate(const Goal& goal, const std::vector<Place>& /*hints*/) {
  std::vector<Plan> plans;
  for (const int i : free_variables(goal.wanted.term->uses, goal.box)) {
    for (const bool upper : {false, true}) {
      plans.push_back({{rule::RiseFromEnd{i, upper}}});
      if (goal.wanted.is_strict()) plans.push_back({{rule::RiseFromEnd{i, upper, true}}});
    }
  }
  return plans;
}

std::vector<Plan> find_minima_on_lines(const Goal& goal, const std::vector<Place>& /*hints*/) {
  std::vector<Plan> plans;
  const std::vector<int> free = free_variables(goal.wanted.term->uses, goal.box);
  for (const int i : free) {
    for (const Term bottom : stationary_points(goal, i, free)) {
      using enum rule::MinimumOnLine::Reason;
      for (const auto reason : {kConvexity, kSlope})
        plans.push_back({{rule::MinimumOnLine{i, bottom, reason}}});
    }
  }
  return plans;
}

}  // namespace lemmata::language
