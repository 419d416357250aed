#pragma once

// Terms that are built together with the proof of their sign.

#include "lemmata/language/tactics/lemma.hpp"

namespace lemmata::language {

/// A term, and how to show that it is not negative or, with `is_positive`, that it is positive.
struct SignedTerm {
  Term term;
  bool is_positive = false;
  Tactic tactic = by_side_condition;
};

/// None unless the term seems not to be negative where the goal's facts hold. It is positive only
/// if the goal wants a strict sign.
std::optional<SignedTerm> signed_term(ProofSearch& search, const Goal& goal, Term term);

SignedTerm signed_sum(const SignedTerm& a, const SignedTerm& b);
SignedTerm signed_product(const SignedTerm& a, const SignedTerm& b);

/// For a goal whose wanted term has the same normal form.
ProofTree by_signed_term(const SignedTerm& same, ProofSearch& search, const Goal& goal, int depth);

/// Its premises are the goal given term > 0, and the goal given term ≤ 0. No other step leaves an
/// end open.
rule::Branches strict_cases(Term term);

}  // namespace lemmata::language
