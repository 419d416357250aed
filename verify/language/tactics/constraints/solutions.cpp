#include "lemmata/language/tactics/constraints/solutions.hpp"

#include "lemmata/language/core/terms/calculus.hpp"
#include "lemmata/language/core/terms/normal_form.hpp"
#include "lemmata/language/core/terms/precise.hpp"
#include "lemmata/language/kernel/rules/rule.hpp"
#include "lemmata/language/tactics/constraints/dives.hpp"
#include "lemmata/language/tactics/constraints/irreducible.hpp"
#include "lemmata/language/tactics/constraints/system.hpp"
#include "lemmata/language/tactics/roots.hpp"

namespace lemmata::language {
namespace {

constexpr int kMostChoicesOfRoots = 24;
constexpr std::size_t kLargestBoundary = 60;
constexpr Work kWorkOnAGuess = 100'000;

using ExactPoint = std::optional<std::vector<Term>>;

/// The values of a variable at which one equation may hold.
struct SolvedEquation {
  int fact;
  int variable;
  std::vector<Term> roots;
};

/// Puts an inequality that is affine in its one variable into that variable's range.
bool absorb_bound(Box& box, const Fact& fact) {
  const std::vector<int> free = free_variables(fact.term->uses, box);
  if (fact.sign == Sign::kZero || free.size() != 1 || !is_affine_in_form(fact.term)) return false;
  const int i = free[0];
  const Term slope = derivative(fact.term, i);
  if (box[i].integer || slope->span.contains_zero()) return false;
  const Term root = -replace(fact.term, {{variable(i), 0}}) / slope;
  if (!is_number(root)) return false;
  const bool upper = slope->span.high < 0;
  const std::optional<int> gain = sign_of(inside(box[i], upper, root).term);
  End& end = box[i].end(upper);
  if (gain == 1) end = {root, fact.is_strict()};
  if (gain == 0) end.open |= fact.is_strict();
  return gain.has_value();
}

bool has_room(const Range& range) {
  if (!range.low.at || !range.high.at || range.low.at->span.high < range.high.at->span.low)
    return true;
  const std::optional<int> room = sign_of(range.high.at - range.low.at);
  return room == 1 || (room == 0 && !range.low.open && !range.high.open);
}

bool is_true_constant(const Fact& fact) {
  const std::optional<int> sign = fact.term->span.defined ? sign_of(fact.term) : std::nullopt;
  return sign && fact.holds_on(*sign);
}

/// Simplifies the system until each fact has a free variable. False if it has no solution.
bool settle_bounds(Box& box, std::vector<Fact>& facts) {
  for (bool changed = true; changed;) {
    std::vector<std::pair<Term, Term>> pinned;
    for (int i = 0; i < std::ssize(box); ++i) {
      if (box[i].is_point()) pinned.emplace_back(variable(i), box[i].low.at);
    }
    for (Fact& fact : facts) {
      if (!pinned.empty()) fact.term = replace(fact.term, pinned);
      if (fact.term->is_closed() && !is_true_constant(fact)) return false;
    }
    changed = std::erase_if(facts, [&box](const Fact& fact) {
                return fact.term->is_closed() || absorb_bound(box, fact);
              }) > 0;
    if (!std::ranges::all_of(box, has_room)) return false;
  }
  return true;
}

/// Makes equations of opposed inequalities. False if two facts exclude each other.
bool settle_pairs(const Box& box, std::vector<Fact>& facts) {
  for (const ParallelPair& pair : parallel_pairs(box, facts)) {
    if (pair.is_contradictory(facts)) return false;
    if (pair.is_equation(facts)) facts[pair.first].sign = Sign::kZero;
  }
  return true;
}

/// The closed forms for variable i, which may be those of the equation's irreducible factors.
std::vector<Term> roots_of_equation(NormalForm& normal, Term equation, int i) {
  const Polynomial& p = normal.of(equation);
  std::vector<Term> roots;
  if (equation->uses != only(i)) roots = closed_forms_for(equation, i);
  if (roots.empty()) {
    for (const auto& [factor, times] : factorisation_of(normal.factor(p).rest).factors)
      std::ranges::copy(closed_forms_for(normal.term_of(factor), i), std::back_inserter(roots));
  }
  if (exponent_of(p.content(), variable(i)) > 0) roots.emplace_back(0);
  return roots;
}

/// The equation and the variable with the plainest roots: polynomials, few, and shallow.
std::optional<SolvedEquation> plainest_equation(const Box& box, const std::vector<Fact>& facts) {
  std::vector<SolvedEquation> all;
  NormalForm normal(box);
  for (int k = 0; k < std::ssize(facts); ++k) {
    if (facts[k].sign != Sign::kZero) continue;
    for (const int i : free_variables(facts[k].term->uses, box)) {
      if (!box[i].integer) all.push_back({k, i, roots_of_equation(normal, facts[k].term, i)});
    }
  }
  std::erase_if(all, [](const SolvedEquation& solved) { return solved.roots.empty(); });
  if (all.empty()) return std::nullopt;
  return std::ranges::min(all, {}, [](const SolvedEquation& solved) {
    return std::tuple(!solved.roots[0]->total, solved.roots.size() > 1, solved.roots[0]->depth);
  });
}

/// What is left of the system with the variable at this root.
std::vector<Fact> at_root(const Box& box, const std::vector<Fact>& facts,
                          const SolvedEquation& solved, Term root) {
  std::vector<Fact> rest{inside(box[solved.variable], false, root),
                         inside(box[solved.variable], true, root)};
  // As facts, the conditions for the root to be defined let enclosures rule out whole pieces.
  for (const Condition& condition : conditions_of(root)) {
    const std::vector<std::vector<Fact>> ways = disjunctive_form(true, condition.formula);
    if (ways.size() == 1) rest.insert(rest.end(), ways[0].begin(), ways[0].end());
  }
  NormalForm normal(box);
  const Place centre = centre_of(box);
  const Encloser at_centre(std::vector<Span>(centre.begin(), centre.end()));
  for (int k = 0; k < std::ssize(facts); ++k) {
    if (k == solved.fact) continue;
    Fact& fact = rest.emplace_back(facts[k]);
    fact.term = replace(fact.term, {{variable(solved.variable), root}});
    if (fact.term == facts[k].term || fact.term->is_closed()) continue;
    // Enclosures cannot show that what has cancelled is 0.
    if (at_centre(fact.term).contains_zero() && normal.is_zero(fact.term)) fact.term = 0;
  }
  return rest;
}

class ConstraintSolver {
 public:
  explicit ConstraintSolver(Work work) : work_(work) {}

  ExactPoint solve(Box box, std::vector<Fact> facts) {
    if (!settle_bounds(box, facts) || !settle_pairs(box, facts)) return std::nullopt;
    if (std::ranges::count(facts, Sign::kZero, &Fact::sign) == 0) {
      const std::optional<Place> place = dive(box, facts, work_);
      return place ? ExactPoint(point_at(box, *place)) : std::nullopt;
    }
    const std::optional<SolvedEquation> solved = plainest_equation(box, facts);
    is_unsolvable |= !solved;
    if (!solved) return std::nullopt;
    for (const Term root : solved->roots) {
      if (--choices_left_ < 0) break;
      ExactPoint point = solve(box, at_root(box, facts, *solved, root));
      if (!point) continue;
      Term& value = (*point)[solved->variable] = at_point(root, *point);
      if (!is_number(value)) continue;
      if (!is_writable(value)) value = simplified(value);
      return point;
    }
    return std::nullopt;
  }

  bool is_unsolvable = false;

 private:
  static Term simplified(Term number) {
    NormalForm normal{Box()};
    return normal.term_of(normal.of(number));
  }

  Work work_;
  int choices_left_ = kMostChoicesOfRoots;
};

Solution solve_as_given(const Box& box, const std::vector<Fact>& facts, Work work) try {
  ConstraintSolver solver(work);
  ExactPoint point = solver.solve(box, facts);
  return {std::move(point), solver.is_unsolvable};
} catch (const Unevaluable&) {
  return {.is_unsolvable = true};
}

}  // namespace

Solution solve_constraints(const Box& box, const std::vector<Fact>& facts, Work work) {
  Solution solution = solve_as_given(box, facts, work);
  for (std::size_t k = 0; k < facts.size() && !solution.point && !solution.is_unsolvable; ++k) {
    const Term h = facts[k].term;
    if (facts[k].sign != Sign::kNonNegative || is_affine_in_form(h) || !is_polynomial_in_form(h))
      continue;
    if (subterms(h).size() > kLargestBoundary) continue;
    std::vector<Fact> on_boundary = facts;
    on_boundary[k].sign = Sign::kZero;
    solution.point = solve_as_given(box, on_boundary, work / 4).point;
  }
  return solution;
}

bool seems_true(ProofSearch& search, const Goal& goal) {
  if (rule::Enclosure{}.premises(goal)) return true;
  if (search.looks_false(goal)) return false;
  search.spend(kWorkOnAGuess / kWorkOfAnOperation);
  return !solve_as_given(goal.box, constraints_of(goal), kWorkOnAGuess).point;
}

}  // namespace lemmata::language
