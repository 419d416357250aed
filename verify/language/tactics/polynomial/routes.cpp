#include "lemmata/language/tactics/polynomial/routes.hpp"

#include "lemmata/language/tactics/algebra.hpp"

namespace lemmata::language {
namespace {

constexpr std::int64_t kLeastForARoute = 1'000'000;
constexpr std::int64_t kCostOfAMonomial = 4000;  ///< To expand and factor a polynomial.

/// Whether difference substitution has one orthant to cut, and all the facts to go by.
bool suits_differences(ProofSearch& /*search*/, const Goal& goal, int /*depth*/) {
  NormalForm normal(goal.box);
  const auto is_linear = [&](const Fact& fact) {
    const std::optional<Polynomial> p = polynomial_of(normal, fact.term);
    return !p || total_degree(*p) <= 1 || likely_sign({goal.box}, fact.term) > 0;
  };
  const auto has_an_end = [&goal](int i) { return goal.box[i].low.at || goal.box[i].high.at; };
  return std::ranges::all_of(goal.given, is_linear) &&
         std::ranges::all_of(free_variables(goal.uses(), goal.box), has_an_end);
}

Tactic first_then(const Tactic& likelier, const Tactic& other) {
  return or_else({within(0.75, kLeastForARoute, likelier), within(1, 0, other)});
}

ProofTree by_certificate(ProofSearch& search, const Goal& goal, int depth) {
  return when(suits_differences, first_then(by_differences, by_squares),
              first_then(by_squares, by_differences))(search, goal, depth);
}

/// Takes a tiny multiple of something positive from a polynomial that has to be positive.
ProofTree by_margin(const Polynomial& p, ProofSearch& search, const Goal& goal, int depth) {
  Rational least = 1;
  for (const auto& part : p.parts) least = std::min(least, abs(part.second));
  const Term tiny(Rational(1, 1 << 30) / (1 + numerator(1 / least) / denominator(1 / least)));
  const auto less = [&](Term positive) {
    const Term rest = goal.wanted.term - tiny * positive;
    const Term sum = rest + tiny * positive;
    const bool is_second = sum->args[0] == rest;
    return with(rule::Rewrite{sum}, {with(rule::Parts{is_second}, {by_certificate})});
  };
  std::vector<Tactic> ways;
  if (p.parts.contains({}) || !goal.given.empty()) ways.push_back(less(1));
  for (const Fact& fact : goal.given) {
    NormalForm normal(goal.box);
    if (fact.is_strict() && polynomial_of(normal, fact.term)) ways.push_back(less(fact.term));
  }
  const Encloser over_box(goal.box);
  for (const auto& [monomial, coefficient] : p.parts) {
    const Term part = horner_term(Polynomial(1, monomial));
    if (ways.size() < 3 && coefficient > 0 && !monomial.empty() && over_box.is_positive(part))
      ways.push_back(less(part));
  }
  for (Tactic& way : ways) way = within(0.5, kLeastForARoute, way);
  return or_else(ways)(search, goal, depth);
}

ProofTree as_polynomial(ProofSearch& search, const Goal& goal, int depth) {
  NormalForm normal(goal.box);
  const std::optional<Polynomial> p = polynomial_of(normal, goal.wanted.term);
  if (!p) return search.prove(goal, depth);
  return goal.wanted.is_strict() ? by_margin(*p, search, goal, depth)
                                 : by_certificate(search, goal, depth);
}

ProofTree without_hypothesis(ProofSearch& search, const Goal& goal, int depth) {
  NormalForm normal(goal.box);
  const Term g = goal.wanted.term;
  const Polynomial rest = normal.factor(normal.of(g)).rest;
  search.spend(kCostOfAMonomial * std::ssize(rest.parts));
  if (rest.is_zero()) return with(rule::Rewrite{0}, {})(search, goal, depth);
  if (has_roots(rest)) return by_removing_roots(search, goal, depth);
  // Among facts, the signs of the factors are hard to guess.
  if (!goal.given.empty() && is_in_variables(normal.of(g)))
    return as_polynomial(search, goal, depth);
  const Term product = factored(normal, goal, g);
  return with(rule::Rewrite{product}, {by_factors(as_polynomial)})(search, goal, depth);
}

}  // namespace

ProofTree by_algebra(ProofSearch& search, const Goal& goal, int depth) {
  if (ProofTree proof = if_closed(goal, rule::Enclosure{})) return proof;
  if (!is_algebraic(goal.wanted.term) || search.looks_false(goal)) return nullptr;
  search.spend(20'000);
  return or_else({within(0.7, kLeastForARoute, by_homogenising), within(1, 0, without_hypothesis)})(
      search, goal, depth);
}

}  // namespace lemmata::language
