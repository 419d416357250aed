// A hypothesis B = A or B ≥ A, where B and A are homogeneous and B has k degrees more, says how
// large the point is. With x/s^(1/k) for x it is linear in s, and can be solved for that.

#include <bit>

#include "lemmata/language/tactics/polynomial/routes.hpp"

namespace lemmata::language {
namespace {

bool is_cone(const Range& range) {
  return !range.integer && (!range.low.at || range.low.at->is(0)) && !range.high.at;
}

/// Goes on with the first facts. Solving leaves others, that say only that the root is positive.
Tactic keeping(std::size_t facts) {
  return [facts](ProofSearch& search, const Goal& goal, int depth) {
    Tactic tactic = by_algebra;
    for (std::size_t n = facts; n < goal.given.size(); ++n)
      tactic = with(rule::Weakening{static_cast<int>(facts)}, {tactic});
    return tactic(search, goal, depth);
  };
}

/// Null unless fact k is of that kind.
Tactic scaling_by(const Goal& goal, int k) {
  const Fact& fact = goal.given[k];
  NormalForm normal(goal.box);
  if (!is_algebraic(fact.term)) return nullptr;
  const Factored whole = normal.factor(normal.of(fact.term));
  const std::map<int, Polynomial> parts = parts_by_degree(whole.rest);
  if (!is_in_variables(whole.rest) || parts.size() != 2) return nullptr;
  const Encloser over_box(goal.box);
  const int side = whole.coefficient.sign();
  const auto is_positive = [&](const auto& factor) { return over_box.is_positive(factor.first); };
  if (!std::ranges::all_of(whole.monomial, is_positive)) return nullptr;

  // The fact is upper ? b − a : a − b, times something positive.
  const bool upper = likely_sign({goal.box}, side * horner_term(parts.begin()->second)) < 0;
  const Polynomial unit(upper ? -side : side);
  const Term a = horner_term(unit * parts.begin()->second);
  const Term b = horner_term(Polynomial() - unit * parts.rbegin()->second);
  if (!over_box.is_positive(a)) return nullptr;

  const auto added = static_cast<int>(goal.box.size());
  const Term s = variable(added);
  const Term scale = pow(s, Term(Rational(-1, parts.rbegin()->first - parts.begin()->first)));
  std::vector<Term> scaled = own_point(goal);
  Goal lemma{Box(added + 1)};
  for (int i = 0; i < added; ++i) {
    if ((goal.uses() & only(i)) == 0) continue;
    lemma.box[i].low = goal.box[i].low;
    scaled[i] = scaled[i] * scale;
  }
  lemma.box[added].low = {0, true};
  lemma.wanted = {at_point(goal.wanted.term, scaled), goal.wanted.sign};
  const Term relation = upper ? b - a * s : a * s - b;
  lemma.given.push_back({relation, fact.sign});
  for (const Fact& other : goal.given) {
    if (other == fact || !is_algebraic(other.term)) continue;
    const std::optional<Polynomial> p = polynomial_of(normal, other.term);
    if (p && parts_by_degree(*p).size() == 1) lemma.given.push_back(other);
  }
  std::vector<Term> point = own_point(goal);
  point.emplace_back(1);

  return by_lemma(lemma, point,
                  with(rule::Solve{added, 0, upper, b / a, a}, {keeping(lemma.given.size() - 1)}));
}

/// Null unless equation k gives a variable as a quotient that is plainly in its range.
Tactic solving_by(const Goal& goal, int k) {
  NormalForm normal(goal.box);
  const std::optional<Polynomial> p = polynomial_of(normal, goal.given[k].term);
  if (!p || goal.given[k].sign != Sign::kZero) return nullptr;
  const Encloser over_box(goal.box);
  for (const Term x : p->atoms()) {
    const std::map<Exponent, Polynomial> powers = p->in_powers_of(x);
    if (powers.size() != 2 || !powers.contains(0) || !powers.contains(kWhole)) continue;
    const bool falls = powers.at(kWhole).parts.begin()->second < 0;
    const Term slope = horner_term(Polynomial(falls ? -1 : 1) * powers.at(kWhole));
    const Term rest = horner_term(Polynomial(falls ? 1 : -1) * powers.at(0));
    if (!over_box.is_positive(slope) || !over_box.is_positive(rest)) continue;
    const rule::Solve step{std::countr_zero(x->uses), k, falls, rest / slope, slope};
    return with(step, {keeping(goal.given.size() - 1)});
  }
  return nullptr;
}

}  // namespace

ProofTree by_homogenising(ProofSearch& search, const Goal& goal, int depth) {
  const auto suits = [&goal](int i) { return is_cone(goal.box[i]); };
  const std::vector<int> free = free_variables(goal.uses(), goal.box);
  if (free.size() < 2 || goal.box.size() == kMostVariables || !std::ranges::all_of(free, suits))
    return nullptr;
  for (const bool equation : {true, false}) {
    for (int k = 0; k < std::ssize(goal.given); ++k) {
      if ((goal.given[k].sign == Sign::kZero) != equation) continue;
      // Scaling keeps the symmetry that roots need, and solving brings in no root.
      std::vector<Tactic> ways{solving_by(goal, k), scaling_by(goal, k)};
      if (has_roots(NormalForm(goal.box).of(goal.wanted.term))) std::ranges::reverse(ways);
      std::erase(ways, nullptr);
      if (ways.size() > 1) ways[0] = within(0.5, 0, ways[0]);
      if (!ways.empty()) return or_else(ways)(search, goal, depth);
    }
  }
  return nullptr;
}

}  // namespace lemmata::language
