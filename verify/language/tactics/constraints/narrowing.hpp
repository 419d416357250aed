#pragma once

#include "lemmata/language/tactics/probe.hpp"

namespace lemmata::language {

/// A new end for a variable's range.
struct NarrowerEnd {
  int variable;
  bool upper;
  End end;
};

/// An end beyond which enclosures show that the inequality fails. It is given only if it bounds the
/// range, takes a fair share off it, or opens an end at 0.
std::optional<NarrowerEnd> narrower_end(const Box& box, const Fact& inequality);

}  // namespace lemmata::language
