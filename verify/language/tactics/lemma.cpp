#include "lemmata/language/tactics/lemma.hpp"

#include "lemmata/language/core/functions/function.hpp"
#include "lemmata/language/core/terms/normal_form.hpp"

namespace lemmata::language {
namespace {

/// Normal forms are compared only for terms that are this shallow.
constexpr int kDeepestCompared = 24;

/// Takes `times` given fact k from the wanted term, which leaves `rest`.
ProofTree leaving(Term rest, const Goal& goal, int k, Term times) {
  const rule::Multiplier step{k, times};
  const Premises premises = premises_of(goal, step);
  if (!premises) return nullptr;
  const Goal& left = premises->front();
  const ProofTree plain = if_closed(wanting(left, {rest, left.wanted.sign}), rule::Enclosure{});
  if (!plain || !Encloser(goal.box)(rest).defined) return nullptr;
  return infer(step, {left.wanted.term == rest ? plain : infer(rule::Rewrite{rest}, {plain})});
}

ProofTree by_same_fact(const Goal& goal) {
  for (int k = 0; k < std::ssize(goal.given); ++k) {
    const Term h = goal.given[k].term;
    const bool is_opposite = goal.given[k].sign == Sign::kZero && negative(h) == goal.wanted.term;
    if (h != goal.wanted.term && !is_opposite) continue;
    if (ProofTree proof = leaving(0, goal, k, is_opposite ? -1 : 1)) return proof;
  }
  return nullptr;
}

/// The multiple is the one that cancels a monomial of the wanted term.
ProofTree by_multiple_of_fact(const Goal& goal) try {
  if (goal.given.empty() || goal.wanted.term->depth > kDeepestCompared) return nullptr;
  NormalForm normal(goal.box);
  const Polynomial& g = normal.of(goal.wanted.term);
  for (int k = 0; k < std::ssize(goal.given) && !g.is_zero(); ++k) {
    if (goal.given[k].term->depth > kDeepestCompared) continue;
    const Polynomial& h = normal.of(goal.given[k].term);
    const auto shared = std::ranges::find_if(g.parts, [&h](const auto& part) {
      return !part.first.empty() && h.parts.contains(part.first);
    });
    if (shared == g.parts.end()) continue;
    const Rational times = shared->second / h.parts.at(shared->first);
    const Term rest = normal.term_of(g - Polynomial(times) * h);
    if (ProofTree proof = leaving(rest, goal, k, Term(times))) return proof;
  }
  return nullptr;
} catch (const Unevaluable&) {
  return nullptr;
}

/// For a wanted term that is a given one times a product of plain factors, as after clearing its
/// denominators.
ProofTree by_cleared_fact(ProofSearch& search, const Goal& goal, int depth) try {
  if (goal.given.empty() || goal.wanted.term->depth > kDeepestCompared) return nullptr;
  NormalForm normal(goal.box);
  const Factored g = normal.factor(normal.of(goal.wanted.term));
  for (const Fact& fact : goal.given) {
    if (fact.term->depth > kDeepestCompared) continue;
    const Factored h = normal.factor(normal.of(fact.term));
    if (g.rest.constant() || h.rest.parts != g.rest.parts || h.monomial == g.monomial) continue;
    const Rational ratio = g.coefficient / h.coefficient;
    const Term factor = normal.term_of(Polynomial(abs(ratio), product(g.monomial, h.monomial, -1)));
    const Term whole = factor * (ratio < 0 ? negative(fact.term) : fact.term);
    const Tactic plainly = [](ProofSearch& /*search*/, const Goal& part, int /*depth*/) {
      const ProofTree proof = if_closed(part, rule::Enclosure{});
      return proof ? proof : by_same_fact(part);
    };
    const Tactic tactic = with(rule::Rewrite{whole}, {with(rule::Parts{}, {plainly, plainly})});
    if (ProofTree proof = tactic(search, goal, depth)) return proof;
  }
  return nullptr;
} catch (const Unevaluable&) {
  return nullptr;
}

ProofTree take_apart(const Tactic& rest, ProofSearch& search, const Goal& goal, int depth) {
  if (ProofTree proof = if_closed(goal, rule::Enclosure{})) return proof;
  if (ProofTree proof = by_same_fact(goal)) return proof;
  if (ProofTree proof = by_multiple_of_fact(goal)) return proof;
  if (ProofTree proof = by_cleared_fact(search, goal, depth)) return proof;
  const Op op = goal.wanted.term->op;
  if (op != Op::kMul && op != Op::kDiv && op != Op::kPow && op != fn::kSqrt)
    return rest(search, goal, depth);
  const Tactic again = by_factors(rest);
  return with(rule::Parts{}, {again, again})(search, goal, depth);
}

}  // namespace

Tactic with(Step step, std::vector<Tactic> first) {
  return [step = std::move(step), first = std::move(first)](ProofSearch& search, const Goal& goal,
                                                            int depth) -> ProofTree {
    const Premises premises = premises_of(goal, step);
    if (!premises) return nullptr;
    std::vector<ProofTree> proofs;
    for (const Goal& premise : *premises) {
      proofs.push_back(proofs.size() < first.size() ? first[proofs.size()](search, premise, depth)
                                                    : by_side_condition(search, premise, depth));
      if (!proofs.back()) return nullptr;
    }
    return infer(step, std::move(proofs));
  };
}

Tactic known_proof(ProofTree proof) {
  return [proof = std::move(proof)](ProofSearch& /*search*/, const Goal& /*goal*/, int /*depth*/) {
    return proof;
  };
}

Tactic by_factors(Tactic rest) {
  return [rest = std::move(rest)](ProofSearch& search, const Goal& goal, int depth) {
    return take_apart(rest, search, goal, depth);
  };
}

ProofTree by_side_condition(ProofSearch& search, const Goal& goal, int depth) {
  const ProofTree proof = take_apart(by_search, search, goal, depth);
  return proof ? proof : search.prove(goal, depth);
}

Tactic by_lemma(const Goal& lemma, std::vector<Term> point, Tactic for_lemma, Term times) {
  const Tactic by_last_fact = [times](ProofSearch& /*search*/, const Goal& goal, int /*depth*/) {
    return leaving(0, goal, static_cast<int>(goal.given.size()) - 1, times);
  };
  return with(rule::Instance{lemma, std::move(point)}, {by_last_fact, std::move(for_lemma)});
}

std::vector<Term> own_point(const Goal& goal) {
  std::vector<Term> point;
  while (point.size() < goal.box.size()) point.push_back(variable(static_cast<int>(point.size())));
  return point;
}

}  // namespace lemmata::language
