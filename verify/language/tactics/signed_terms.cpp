#include "lemmata/language/tactics/signed_terms.hpp"

#include "lemmata/language/tactics/constraints/solutions.hpp"

namespace lemmata::language {
namespace {

/// The tactic for `a` goes to the premise that wants it, which depends on the order of the terms.
Tactic on_parts(Term whole, const SignedTerm& a, const SignedTerm& b, bool strict_is_b) {
  const bool a_is_first = whole->args[0] == a.term;
  const bool is_sum = whole->op == Op::kAdd;
  // Parts lists last the premise that has the wanted sign.
  const bool a_leads = is_sum ? strict_is_b : a_is_first;
  return with(rule::Parts{is_sum && strict_is_b == a_is_first},
              {a_leads ? a.tactic : b.tactic, a_leads ? b.tactic : a.tactic});
}

}  // namespace

std::optional<SignedTerm> signed_term(ProofSearch& search, const Goal& goal, Term term) {
  if (!seems_true(search, wanting(goal, {term}))) return std::nullopt;
  const Fact strict{term, Sign::kPositive};
  return SignedTerm{term, goal.wanted.is_strict() && seems_true(search, wanting(goal, strict))};
}

SignedTerm signed_sum(const SignedTerm& a, const SignedTerm& b) {
  const Term sum = a.term + b.term;
  const bool is_positive = a.is_positive || b.is_positive;
  if (sum->is_closed()) return {sum, is_positive};
  if (a.term->is(0) || b.term->is(0)) return a.term->is(0) ? b : a;
  return {sum, is_positive, on_parts(sum, a, b, b.is_positive)};
}

SignedTerm signed_product(const SignedTerm& a, const SignedTerm& b) {
  const Term product = a.term * b.term;
  const bool is_positive = a.is_positive && b.is_positive;
  if (a.term->is(1) || b.term->is(1)) return a.term->is(1) ? b : a;
  if (product->op != Op::kMul) return {product, is_positive};
  return {product, is_positive, on_parts(product, a, b, false)};
}

ProofTree by_signed_term(const SignedTerm& same, ProofSearch& search, const Goal& goal, int depth) {
  if (goal.wanted.is_strict() && !same.is_positive) return nullptr;
  return with(rule::Rewrite{same.term}, {same.tactic})(search, goal, depth);
}

rule::Branches strict_cases(Term term) { return {make(Op::kIf, make(Op::kLess, 0, term), 1, 0)}; }

}  // namespace lemmata::language
