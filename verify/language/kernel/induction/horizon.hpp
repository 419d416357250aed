#pragma once

#include "lemmata/language/core/tree.hpp"

namespace lemmata::language {

/// Whether it has a `sequence` for a variable, or an `all` with no end. No point of such a claim
/// can be evaluated.
bool is_endless(const Problem& problem);

/// A claim that implies `problem`, in which each `all` ends at a horizon N.
struct Horizon {
  Problem problem;
  int count = 0;  ///< The variable N.
};

/// A statement all(k = a..inf, c) becomes all(k = a..N, c) for a new N in a..inf. Otherwise N is an
/// integer variable with no upper end that no range or hypothesis reads, or a new one. A hypothesis
/// all(k = a..inf, c) becomes all(k = a..N + lead, c). An endless `all` that is only a part of a
/// statement or a hypothesis stays, and Induction refuses it.
///
/// Sound: an endless `all` is true, or defined, just if it is so up to every N. A point that meets
/// some of the hypotheses meets their finite forms for every N, however large. So the next
/// hypothesis is defined there, and after the last the statement is defined and true.
Horizon with_horizon(const Problem& problem, int lead);

}  // namespace lemmata::language
