#include "lemmata/language/tactics/naming.hpp"

#include <bit>

#include "lemmata/language/core/terms/normal_form.hpp"
#include "lemmata/language/tactics/algebra.hpp"
#include "lemmata/language/tactics/constraints/system.hpp"
#include "lemmata/language/tactics/planners.hpp"
#include "lemmata/language/tactics/polynomial/forms.hpp"
#include "lemmata/language/tactics/roots.hpp"
#include "lemmata/language/tactics/signed_terms.hpp"

namespace lemmata::language {
namespace {

constexpr std::size_t kMostVariablesForRatios = 4;
constexpr std::size_t kMostNamingsTried = 2;
constexpr double kShareOfANaming = 0.5;
constexpr double kShareOfAnInversion = 0.1;
constexpr std::int64_t kCostOfANaming = 10'000;

bool has_variable_exponent(Term term) {
  return term->op == Op::kPow && !term->args[1]->is_closed();
}

bool has_tangled_base(Term term) {
  return has_variable_exponent(term) &&
         (std::popcount(term->args[0]->uses) > 1 || !is_affine_in_form(term->args[0]));
}

/// Counts the variables that the signs depend on, again those inside functions, and much more the
/// bases of powers that are not affine in one.
int entanglement(const Goal& goal) {
  Variables all = 0;
  Variables inner = 0;
  NormalForm normal(goal.box);
  for (const Fact& fact : constraints_of(goal)) {
    const Polynomial rest = normal.factor(normal.of(fact.term)).rest;
    for (const auto& part : rest.parts) {
      for (const auto& [atom, exponent] : part.first) {
        all |= atom->uses;
        if (atom->op != Op::kVariable || exponent % kWhole != 0) inner |= atom->uses;
      }
    }
  }
  const auto bases = std::ranges::count_if(subterms_of_goal(goal), has_tangled_base);
  return std::popcount(all) + std::popcount(inner) + 4 * static_cast<int>(bases);
}

Range range_of_name(Term name, const Box& box) {
  const Encloser over_box(box);
  const Span span = over_box(name);
  NormalForm normal(box);
  Range range;
  for (const bool upper : {false, true}) {
    const double end = upper ? span.high : span.low;
    if (!std::isfinite(end)) continue;
    range.end(upper) = {Term(Rational(end)), false};
    const Term room = inside(range, upper, name).term;
    range.end(upper).open =
        over_box.is_positive(room) || over_box.is_positive(normal.term_of(normal.of(room)));
  }
  return range;
}

/// Puts each function's arguments in normal form. That of the whole might turn a power into an
/// exponential, which the old box need not allow.
Term with_plain_arguments(Term term, NormalForm& normal, int i) {
  std::vector<std::pair<Term, Term>> plain;
  for (const Term part : subterms(term)) {
    if (!is_beyond_arithmetic(part) || !part->depends_on(i)) continue;
    const auto simplified = [&](Term argument) {
      if (!argument) return argument;
      const Term within = replace(argument, plain);
      return std::ranges::any_of(subterms(within), is_beyond_arithmetic)
                 ? within
                 : normal.term_of(normal.of(within));
    };
    const Term a = simplified(part->args[0]);
    const Term b = simplified(part->args[1]);
    const bool undoes = (part->op == fn::kLog && a->op == fn::kExp) || part->op == fn::kSqrt;
    const Term value = make(part->op, a, b);
    plain.emplace_back(part, undoes ? normal.term_of(normal.of(value)) : value);
  }
  return replace(term, plain);
}

struct Naming {
  Goal lemma;
  std::vector<Term> point;
  int entanglement;
  bool divides;  ///< The old variable is not defined for all values of the new ones.
};

/// The goal with variable i standing for `name`, of which its old value is `inverse`.
Naming renamed(const Goal& goal, int i, Term name, Term inverse) {
  const Term x = variable(i);
  Goal lemma = goal;
  lemma.box[i] = range_of_name(name, goal.box);
  lemma.box[i].original = goal.box[i].original;
  for (Range& range : lemma.box) {
    if (range.original) range.original = replace(range.original, {{x, inverse}});
  }
  NormalForm normal(lemma.box);
  const auto image = [&](Term term) {
    return with_plain_arguments(replace(term, {{name, x}, {x, inverse}}), normal, i);
  };
  for (const bool upper : {false, true}) lemma.given.push_back(inside(goal.box[i], upper, x));
  for (Fact& fact : lemma.given) {
    fact.term = image(fact.term);
    if (std::ranges::none_of(subterms(fact.term), has_variable_exponent))
      fact.term = normal.term_of(normal.of(fact.term));
  }
  const Encloser over_box(lemma.box);
  std::erase_if(lemma.given, [&over_box](const Fact& fact) {
    return fact.is_strict() ? over_box.is_positive(fact.term) : fact.holds_on(over_box(fact.term));
  });
  lemma.wanted.term = image(goal.wanted.term);
  std::vector<Term> point = own_point(goal);
  point[i] = name;
  return {lemma, point, entanglement(lemma), !inverse->total};
}

void add_namings(const Goal& goal, Term name, std::vector<Naming>& namings) try {
  const Term fresh = variable(static_cast<int>(goal.box.size()));
  NormalForm normal(goal.box);
  for (const int i : free_variables(name->uses, goal.box)) {
    for (const Term root : closed_forms_for(name - fresh, i)) {
      if (!normal.is_zero(replace(root, {{fresh, name}}) - variable(i))) continue;
      NormalForm anywhere{Box(kMostVariables)};
      const Term inverse = anywhere.term_of(anywhere.of(replace(root, {{fresh, variable(i)}})));
      Naming naming = renamed(goal, i, name, inverse);
      if (normal.is_zero(goal.wanted.term - at_point(naming.lemma.wanted.term, naming.point)))
        namings.push_back(std::move(naming));
      break;
    }
  }
} catch (const Unevaluable&) {
  // Another name may have a normal form.
}

}  // namespace

bool is_beyond_arithmetic(Term term) {
  if (term->is_closed()) return false;
  return term->op == Op::kFunction || (term->op == Op::kPow && !term->args[1]->is_integer());
}

ProofTree by_naming(ProofSearch& search, const Goal& goal, int depth) {
  std::vector<Term> names;
  for (const Term part : subterms_of_goal(goal)) {
    if (!is_beyond_arithmetic(part)) continue;
    if (std::popcount(part->args[0]->uses) > 1 || has_tangled_base(part))
      names.push_back(part->args[0]);
    names.push_back(part);
  }
  const std::vector<int> free = free_variables(goal.uses(), goal.box);
  for (const int i : free) {
    for (const int j : free) {
      const bool scales = j > i && Encloser(goal.box).is_positive(variable(j));
      if (scales && free.size() <= kMostVariablesForRatios)
        names.push_back(variable(i) / variable(j));
    }
  }
  std::vector<Naming> namings;
  for (const Term name : names) {
    search.spend(kCostOfANaming);
    add_namings(goal, name, namings);
  }
  const int before = entanglement(goal);
  std::erase_if(namings, [before](const Naming& one) { return one.entanglement >= before; });
  std::ranges::stable_sort(namings, {}, [](const Naming& one) {
    return std::tuple(one.entanglement, one.divides, one.lemma.given.size());
  });
  for (std::size_t n = 0; n < std::min(namings.size(), kMostNamingsTried); ++n) {
    const Tactic tactic = by_lemma(namings[n].lemma, namings[n].point, by_search);
    if (ProofTree proof = within(kShareOfANaming, kLeastForAPlan, tactic)(search, goal, depth))
      return proof;
  }
  return nullptr;
}

ProofTree by_inverting(ProofSearch& search, const Goal& goal, int depth) {
  const std::vector<int> free = free_variables(goal.uses(), goal.box);
  std::vector<int> unbounded = free;
  std::erase_if(unbounded, [&goal](int i) { return goal.box[i].span().is_bounded(); });
  if (free.size() < 2 || unbounded.size() != 1 || !is_algebraic(goal.wanted.term)) return nullptr;
  const int i = unbounded[0];
  const auto has_it = [i](const Fact& fact) { return fact.term->depends_on(i); };
  if (std::ranges::any_of(goal.given, has_it)) return nullptr;
  const Tactic clearing = [](ProofSearch& inner, const Goal& inverted, int left) {
    NormalForm normal(inverted.box);
    const rule::Rewrite step{factored(normal, inverted, inverted.wanted.term)};
    return with(step, {by_side_condition})(inner, inverted, left);
  };
  Tactic tactic = then(rule::Reciprocal{i}, clearing);
  if (goal.box[i].low.at && is_interior(1, goal.box[i]) && goal.box[i].span().low <= 0)
    tactic = with(rule::Split{i, 1}, {by_search, tactic});
  return within(kShareOfAnInversion, kLeastForAPlan, tactic)(search, goal, depth);
}

ProofTree by_opening_bases(ProofSearch& search, const Goal& goal, int depth) {
  const Encloser over_box(goal.box);
  for (const Term part : subterms(goal.wanted.term)) {
    if (!has_variable_exponent(part)) continue;
    const Term base = part->args[0];
    if (over_box(base).low != 0 || over_box.is_positive(base)) continue;
    for (const int i : free_variables(base->uses, goal.box)) {
      for (const bool upper : {false, true}) {
        Box opened = goal.box;
        opened[i].end(upper).open = true;
        if (!Encloser(opened).is_positive(base)) continue;
        const Tactic cases = then(strict_cases(inside(goal.box[i], upper, variable(i)).term));
        return within(kShareOfANaming, kLeastForAPlan, cases)(search, goal, depth);
      }
    }
  }
  return nullptr;
}

}  // namespace lemmata::language
