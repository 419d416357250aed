#include "lemmata/language/tactics/constraints/signed_factors.hpp"

#include "lemmata/language/tactics/constraints/system.hpp"
#include "lemmata/language/tactics/lemma.hpp"

namespace lemmata::language {
namespace {

constexpr std::size_t kLargestFactoredTerm = 400;
constexpr std::int64_t kCostOfFactoringAPart = 2000;

bool is_worth_factoring(Term term) {
  return !is_affine_in_form(term) && is_polynomial_in_form(term) &&
         subterms(term).size() <= kLargestFactoredTerm;
}

std::ptrdiff_t operations_in(Term term) {
  return std::ranges::count_if(subterms(term), [](Term part) { return !part->is_closed(); });
}

}  // namespace

Tactic SignedFactors::leaving_the_rest_to(Tactic next) const {
  if (known->is(1)) return with(rule::Rewrite{rest}, {std::move(next)});
  const Tactic plainly = by_factors(give_up);
  if (rest->is(1)) return with(rule::Rewrite{known}, {plainly});
  const Term product = known * rest;
  const bool is_first = product->args[0] == known;
  return with(rule::Rewrite{product},
              {with(rule::Parts{}, {is_first ? plainly : next, is_first ? next : plainly})});
}

Term FactorSigns::plain_form(Term term) {
  const auto [entry, is_new] = plain_.try_emplace(term, term);
  if (!is_new || !is_worth_factoring(term)) return entry->second;
  const Term plain = normal_.term_of(normal_.of(term));
  if (operations_in(plain) < operations_in(term)) entry->second = plain;
  return entry->second;
}

std::optional<SignedFactors> FactorSigns::split(ProofSearch& search, const Goal& goal) {
  const Term g = goal.wanted.term;
  if (!is_worth_factoring(g)) return std::nullopt;
  if (!irreducibles_.contains(g)) {
    search.spend(kCostOfFactoringAPart * std::ssize(normal_.of(g).parts));
    irreducibles_[g] = factorisation_of(normal_.of(g));
  }
  const Tactic plainly = by_factors(give_up);
  const auto has_sign = [&](Term term) {
    return plainly(search, wanting(goal, {term, goal.wanted.sign}), 0) != nullptr;
  };
  Term known = 1;
  Polynomial rest(irreducibles_[g].coefficient);
  for (const auto& [factor, times] : irreducibles_[g].factors) {
    Term base = normal_.term_of(factor);
    int taken = goal.wanted.is_strict() ? 0 : times - times % 2;
    if (has_sign(base)) {
      taken = times;
    } else if (const Term opposite = normal_.term_of(Polynomial() - factor); has_sign(opposite)) {
      taken = times;
      base = opposite;
      if (times % 2 != 0) rest = Polynomial() - rest;
    }
    known = known * power_term(base, taken * kWhole);
    for (int n = taken; n < times; ++n) rest = rest * factor;
  }
  if (!known->is(1)) return SignedFactors{known, normal_.term_of(rest)};
  return plain_form(g) == g ? std::nullopt : std::optional(SignedFactors{1, plain_form(g)});
}

Tactic by_exact_multiple(int k) {
  return [k](ProofSearch& search, const Goal& goal, int depth) -> ProofTree {
    NormalForm normal(goal.box);
    const Polynomial& g = normal.of(goal.wanted.term);
    const Polynomial& h = normal.of(goal.given[k].term);
    if (g.is_zero() || h.is_zero()) return nullptr;
    const Term times(g.parts.begin()->second / h.parts.begin()->second);
    return with(rule::Multiplier{k, times}, {with(rule::Rewrite{0}, {})})(search, goal, depth);
  };
}

}  // namespace lemmata::language
