#pragma once

// The user's claim in Coq, read from its syntax tree and not from the terms that the prover sees.

#include <string>
#include <vector>

#include "lemmata/language/coq/phrase.hpp"
#include "lemmata/language/core/tree.hpp"

namespace lemmata::language::coq {

/// "This is defined, and where it is true ...". The last clause of a claim ends "and it is true".
struct Clause {
  std::vector<Phrase> defined;
  Phrase formula;
};

struct TheoremText {
  std::string binders;  ///< The `forall` and each `let`.
  /// Those of each variable, then the assumptions, then what holds.
  std::vector<Clause> clauses;
  /// For each clause of a range: its variable, and which end it bounds; none if it says "integer".
  std::vector<std::pair<int, std::optional<bool>>> ranges;

  /// With `part` as &Phrase::shown or &Phrase::plain.
  [[nodiscard]] std::string text(Expression Phrase::*part) const;
};

/// Throws NotExportable at what has no counterpart in Coq.
TheoremText statement_of(const Problem& problem);

}  // namespace lemmata::language::coq
