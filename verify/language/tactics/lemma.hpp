#pragma once

// Tactics for proofs whose shape is known beforehand: lemmas, and rewritings into plain parts.

#include "lemmata/language/tactics/tactic.hpp"

namespace lemmata::language {

/// The step, with one of `first` for each of its first premises, and by_side_condition for the
/// others. Unlike `then`, it does not probe them.
Tactic with(Step step, std::vector<Tactic> first);

/// A proof that is at hand.
Tactic known_proof(ProofTree proof);

/// Takes products, quotients and powers apart. A factor is closed by an enclosure, or by a multiple
/// of one given fact, or else left to `rest`.
Tactic by_factors(Tactic rest);

/// by_factors, with a search for the rest.
ProofTree by_side_condition(ProofSearch& search, const Goal& goal, int depth);

/// For a goal whose wanted term has the normal form of the lemma's at the point, `times` a positive
/// number. Only the kernel checks that.
Tactic by_lemma(const Goal& lemma, std::vector<Term> point, Tactic for_lemma, Term times = 1);

/// The goal's variables, as a point.
std::vector<Term> own_point(const Goal& goal);

}  // namespace lemmata::language
