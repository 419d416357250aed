#include "lemmata/language/tactics/tangents.hpp"

#include "lemmata/language/core/terms/calculus.hpp"
#include "lemmata/language/core/terms/normal_form.hpp"
#include "lemmata/language/tactics/algebra.hpp"
#include "lemmata/language/tactics/planners.hpp"
#include "lemmata/language/tactics/signed_terms.hpp"

namespace lemmata::language {
namespace {

constexpr double kShareOfATangent = 0.25;
constexpr std::int64_t kCostOfATangent = 2000;

/// f − line = side·gap, and the gap is not negative.
struct Tangent {
  Term line;
  int side;
  SignedTerm gap;
};

/// The lemma's wanted term at the point, times a scale that is not negative.
SignedTerm gap_by(const Goal& lemma, const std::vector<Term>& point, Term scale) {
  // The lemmas have proofs of their own, which take a guess or two.
  const Tactic for_lemma = [](ProofSearch& search, const Goal& goal, int /*depth*/) {
    return search.prove(goal, 2);
  };
  const SignedTerm gap{at_point(lemma.wanted.term, point), false,
                       by_lemma(lemma, point, for_lemma)};
  return signed_product({scale}, gap);
}

Tangent tangent_of_exp(Term u, Term at) {
  const Term z = variable(0);
  const Goal lemma{Box(1), {}, {make(fn::kExp, z) - (1 + z)}};
  const Term scale = make(fn::kExp, at);
  return {scale * (1 + (u - at)), 1, gap_by(lemma, {u - at}, scale)};
}

/// From above, or from below as −log(1/u).
Tangent tangent_of_log(Term u, Term at, int side) {
  const Term z = variable(0);
  const Goal lemma{{Range{End{0, true}}}, {}, {z - 1 - make(fn::kLog, z)}};
  const Term ratio = side < 0 ? u / at : at / u;
  return {make(fn::kLog, at) - side * (ratio - 1), side, gap_by(lemma, {ratio}, 1)};
}

/// None unless the range of the exponent shows the power to be convex or concave.
std::optional<Tangent> tangent_of_power(Term u, Term exponent, Term at, const Box& box) {
  const Span span = Encloser(box)(exponent);
  const int side = span.low >= 1 || span.high <= 0 ? 1 : -1;
  if (side < 0 && (span.low < 0 || span.high > 1)) return std::nullopt;
  Box ranges{Range{End{0, Encloser(box).is_positive(u)}}};
  std::vector<Term> point{u / at};
  const Term p = exponent->is_closed() ? exponent : variable(1);
  if (!exponent->is_closed()) {
    const End zero{0, false};
    const End one{1, false};
    point.push_back(exponent);
    ranges.push_back(side < 0 ? Range{zero, one} : (span.low >= 1 ? Range{one} : Range{{}, zero}));
  }
  const Term z = variable(0);
  const Term line = 1 + p * (z - 1);
  const Goal lemma{ranges, {}, {side > 0 ? pow(z, p) - line : line - pow(z, p)}};
  const Term scale = at->is(1) ? at : pow(at, exponent);
  return Tangent{scale * at_point(line, point), side, gap_by(lemma, point, scale)};
}

/// Where a tangent of f may touch: at its plainest point, where the goal has the same function, and
/// at a variable that is not in f's argument.
std::vector<Term> touching_places(Term f, const Goal& goal) {
  std::vector<Term> places{f->op == fn::kExp ? 0 : 1};
  const auto add = [&](Term place) {
    const bool is_in_domain = f->op == fn::kExp || Encloser(goal.box).is_positive(place);
    if (is_in_domain && std::ranges::count(places, place) == 0) places.push_back(place);
  };
  for (const Term part : subterms_of_goal(goal)) {
    if (part->op == f->op && part->args[1] == f->args[1] && part != f) add(part->args[0]);
  }
  for (const int i : free_variables(goal.uses() & ~f->uses, goal.box)) {
    add(variable(i));
    add(2 * variable(i));
  }
  return places;
}

std::optional<Tangent> tangent_of(Term f, Term at, int side, const Box& box) {
  const Term u = f->args[0];
  if (f->op == fn::kLog) return tangent_of_log(u, at, side);
  const Term exponent = f->op == fn::kSqrt ? Term(Rational(1, 2)) : f->args[1];
  const std::optional<Tangent> tangent =
      f->op == fn::kExp ? tangent_of_exp(u, at) : tangent_of_power(u, exponent, at, box);
  return tangent && tangent->side == side ? tangent : std::nullopt;
}

bool has_tangents(Term f) {
  return !f->is_closed() &&
         (f->op == fn::kExp || f->op == fn::kLog || f->op == fn::kSqrt ||
          (f->op == Op::kPow && !f->args[0]->is_closed() && !f->args[1]->is_integer()));
}

/// For a wanted term that is affine in its subterm f.
ProofTree by_tangent_of(Term f, ProofSearch& search, const Goal& goal, int depth) {
  const auto fresh = static_cast<int>(goal.box.size());
  const Term slope = derivative(replace(goal.wanted.term, {{f, variable(fresh)}}), fresh);
  if (slope->depends_on(fresh) || slope->op == Op::kUndefined) return nullptr;
  const int side = signed_term(search, goal, slope) ? 1 : -1;
  const std::optional<SignedTerm> weight = signed_term(search, goal, side * slope);
  if (!weight) return nullptr;
  for (const Term at : touching_places(f, goal)) {
    search.spend(kCostOfATangent);
    const std::optional<Tangent> tangent = tangent_of(f, at, side, goal.box);
    if (!tangent) return nullptr;
    NormalForm normal(goal.box);
    const Term lowered = replace(goal.wanted.term, {{f, tangent->line}});
    const auto rest = signed_term(search, goal, normal.term_of(normal.of(lowered)));
    if (!rest) continue;
    const SignedTerm sum = signed_sum(*rest, signed_product(*weight, tangent->gap));
    const auto attempt = [&] { return by_signed_term(sum, search, goal, depth); };
    if (ProofTree proof = search.within(kShareOfATangent, kLeastForAPlan, attempt)) return proof;
  }
  return nullptr;
}

/// For a·eᵛ + b·eʷ: the pairs of eᵛ and a + b·eʷ⁻ᵛ, and the same the other way round. If w − v has
/// a variable n for a factor, its exponential is also written as an n-th power.
std::vector<std::pair<Term, Term>> gathered_exponentials(const Goal& goal) {
  NormalForm normal(goal.box);
  std::map<Monomial, Polynomial, Leads> by_exponential;
  for (const auto& [monomial, coefficient] : normal.of(goal.wanted.term).parts) {
    Monomial exponential = monomial;
    std::erase_if(exponential, [](const auto& factor) { return factor.first->op != fn::kExp; });
    by_exponential[exponential].add(product(monomial, exponential, -1), coefficient);
  }
  if (by_exponential.size() != 2) return {};
  std::vector<std::pair<Term, Term>> sides;  // An exponent and its coefficient.
  for (const auto& [exponential, coefficient] : by_exponential) {
    Term exponent = 0;
    for (const auto& [atom, power] : exponential)
      exponent = exponent + Term(Rational(power, kWhole)) * atom->args[0];
    sides.emplace_back(exponent, normal.term_of(coefficient));
  }
  std::vector<std::pair<Term, Term>> forms;
  for (const int k : {0, 1}) {
    const auto& [v, a] = sides[k];
    const auto& [w, b] = sides[1 - k];
    for (const auto& [n, power] : normal.of(w - v).content()) {
      if (n->op != Op::kVariable || power != kWhole) continue;
      // Horner's form could change the denominators, and with them the normal form of the power.
      const Term base = make(fn::kExp, monomial_sum(normal.of((w - v) / n)));
      forms.emplace_back(make(fn::kExp, v), a + b * pow(base, n));
    }
    forms.emplace_back(make(fn::kExp, v), a + b * make(fn::kExp, w - v));
  }
  return forms;
}

ProofTree by_tangents_as_written(ProofSearch& search, const Goal& goal, int depth) {
  std::vector<Term> parts = subterms(goal.wanted.term);
  std::ranges::reverse(parts);
  for (const Term f : parts) {
    if (!has_tangents(f)) continue;
    if (ProofTree proof = by_tangent_of(f, search, goal, depth)) return proof;
  }
  return nullptr;
}

}  // namespace

ProofTree by_tangents(ProofSearch& search, const Goal& goal, int depth) {
  if (ProofTree proof = by_tangents_as_written(search, goal, depth)) return proof;
  for (const auto& [scale, rest] : gathered_exponentials(goal)) {
    const SignedTerm same = signed_product({scale, true}, {rest, true, by_tangents_as_written});
    if (ProofTree proof = by_signed_term(same, search, goal, depth)) return proof;
  }
  return nullptr;
}

}  // namespace lemmata::language
