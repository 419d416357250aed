#pragma once

// The tactics for goals made of arithmetic and roots. Each brings its goal nearer to a polynomial,
// and hands it on.

#include "lemmata/language/tactics/lemma.hpp"
#include "lemmata/language/tactics/polynomial/forms.hpp"

namespace lemmata::language {

/// All of them, in their order.
ProofTree by_algebra(ProofSearch& search, const Goal& goal, int depth);

/// Scales the variables so as to use up a given fact A = B or A ≥ B, with A and B homogeneous.
ProofTree by_homogenising(ProofSearch& search, const Goal& goal, int depth);

/// Removes roots from the wanted term: by x → x^k, by raising both sides to a power, or by_holder.
ProofTree by_removing_roots(ProofSearch& search, const Goal& goal, int depth);

/// Bounds the sum of `roots`, whose `degree`-th powers are simpler, by Hölder's inequality. The
/// wanted term is sign·(sum − other).
Tactic by_holder(std::vector<Term> roots, int degree, Term other, int sign);

// The rest need a polynomial for the wanted term, and a sign that is not strict.

/// By difference substitution. It uses the given facts that are linear.
ProofTree by_differences(ProofSearch& search, const Goal& goal, int depth);

/// By sums of squares, with the given facts that are polynomials as multipliers.
ProofTree by_squares(ProofSearch& search, const Goal& goal, int depth);

}  // namespace lemmata::language
