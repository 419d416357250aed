#include <bit>
#include <numeric>

#include "lemmata/language/tactics/polynomial/routes.hpp"

namespace lemmata::language {
namespace {

constexpr int kHighestRaising = 6;

/// A sum, as a rational function times each product of roots that occurs in it.
using Classes = std::map<Monomial, Polynomial>;

Monomial fractional_part(const Monomial& monomial) {
  Monomial roots;
  for (const auto& [atom, exponent] : monomial) {
    if (exponent % kWhole != 0) roots.emplace_back(atom, (exponent % kWhole + kWhole) % kWhole);
  }
  return roots;
}

Classes classes_of(NormalForm& normal, const Polynomial& p) {
  Classes classes;
  for (const auto& [monomial, coefficient] : p.parts)
    classes[fractional_part(monomial)].add(monomial, coefficient);
  std::erase_if(classes, [&](const auto& one) { return normal.factor(one.second).rest.is_zero(); });
  return classes;
}

/// The least power in which the quotient of any two of them is rational.
int common_degree(const std::vector<Monomial>& roots) {
  Exponent unit = kWhole;
  for (const Monomial& root : roots) {
    for (const auto& factor : product(root, roots.front(), -1))
      unit = std::gcd(unit, factor.second);
  }
  return static_cast<int>(kWhole / unit);
}

/// The classes of the wanted term that seem to have one sign, each taken with that sign.
struct Side {
  std::vector<Monomial> roots;
  std::vector<Term> terms;

  [[nodiscard]] Term sum() const { return std::accumulate(terms.begin(), terms.end(), Term(0)); }
};

Term factored_term(NormalForm& normal, const Polynomial& p) {
  const Factored parts = normal.factor(p);
  Term term = horner_term(Polynomial(parts.coefficient) * parts.rest);
  for (const auto& [atom, exponent] : parts.monomial) term = term * power_term(atom, exponent);
  return term;
}

/// x → x^k for the variables that stand under a root by themselves, and those like them.
Tactic by_powers_of_variables(const Goal& goal, const Polynomial& p) {
  Exponent unit = kWhole;
  for (const auto& part : p.parts) {
    for (const auto& [atom, exponent] : part.first) {
      if (atom->op == Op::kVariable) unit = std::gcd(unit, exponent);
    }
  }
  const auto degree = static_cast<int>(kWhole / unit);
  if (degree == 1 || degree > kHighestRaising) return give_up;
  Goal lemma{Box(goal.box.size()), goal.given, goal.wanted};
  std::vector<Term> point = own_point(goal);
  std::vector<Term> powers = point;
  for (const int i : free_variables(goal.uses(), goal.box)) {
    const Range& range = goal.box[i];
    Range& image = lemma.box[i] = {range.low, range.high};
    if (!(range.span().low >= 0)) continue;
    image = {.low = {0, range.low.open || !range.low.at->is(0)}};
    for (const bool upper : {false, true}) {
      if (range.end(upper).at && range.end(upper).at->is(1)) image.end(upper) = range.end(upper);
    }
    point[i] = power_term(point[i], unit);
    powers[i] = pow(powers[i], degree);
  }
  lemma.wanted.term = at_point(lemma.wanted.term, powers);
  for (Fact& fact : lemma.given) fact.term = at_point(fact.term, powers);
  return by_lemma(lemma, point, by_algebra);
}

/// Raises both sides, if that leaves fewer than `classes` of them.
Tactic by_raising(const Side& gains, const Side& losses, std::size_t classes) {
  std::vector<Monomial> roots = gains.roots;
  roots.insert(roots.end(), losses.roots.begin(), losses.roots.end());
  const int degree = common_degree(roots);
  const Term a = gains.sum();
  const Term b = losses.sum();
  if (degree > (classes == 2 ? 2 * kHighestRaising : 2) || gains.terms.size() > 2 ||
      losses.terms.size() > 2)
    return give_up;
  const Tactic if_fewer = [classes](ProofSearch& search, const Goal& goal, int depth) {
    NormalForm normal(goal.box);
    const bool is_fewer = classes_of(normal, normal.of(goal.wanted.term)).size() < classes;
    return is_fewer ? by_algebra(search, goal, depth) : nullptr;
  };
  return with(rule::Rewrite{a - b},
              {with(rule::Powers{degree}, {if_fewer, by_factors(by_algebra)})});
}

/// Hölder's inequality for the classes of one side that are alike, against all the rest.
Tactic by_bounding(const Side& side, const Side& opposite, int sign) {
  const auto is_irrational = [](const Monomial& root) {
    return std::ranges::any_of(root, [](const auto& factor) { return !factor.first->is_closed(); });
  };
  Side alike;
  Term other = opposite.sum();
  for (std::size_t k = 0; k < side.terms.size(); ++k) {
    if (is_irrational(side.roots[k])) {
      alike.roots.push_back(side.roots[k]);
      alike.terms.push_back(side.terms[k]);
    } else {
      other = other - side.terms[k];
    }
  }
  if (alike.terms.size() < 2 || common_degree(alike.roots) > kHighestRaising) return give_up;
  return by_holder(alike.terms, common_degree(alike.roots), other, sign);
}

}  // namespace

ProofTree by_removing_roots(ProofSearch& search, const Goal& goal, int depth) {
  NormalForm normal(goal.box);
  const Polynomial& p = normal.of(goal.wanted.term);
  const Classes classes = classes_of(normal, p);
  Side gains;
  Side losses;
  for (const auto& [root, part] : classes) {
    const Term term = factored_term(normal, part);
    const bool is_gain = likely_sign(goal, term) > 0;
    Side& side = is_gain ? gains : losses;
    side.roots.push_back(root);
    side.terms.push_back(is_gain ? term : factored_term(normal, Polynomial() - part));
  }
  std::vector<Tactic> ways{by_powers_of_variables(goal, p)};
  if (gains.terms.empty()) return ways[0](search, goal, depth);
  const Tactic raising = by_raising(gains, losses, classes.size());
  ways.insert(classes.size() == 2 ? ways.begin() : ways.end(), raising);
  ways.insert(ways.end() - 1, {by_bounding(gains, losses, 1), by_bounding(losses, gains, -1)});
  for (Tactic& way : ways) way = within(0.6, 0, way);
  return or_else(ways)(search, goal, depth);
}

}  // namespace lemmata::language
