#pragma once

#include <string>
#include <vector>

#include "lemmata/language/core/tree.hpp"

namespace lemmata::language {

/// One way for a claim to be false, as a claim over the same variables. Its hypotheses are the
/// premises of the statement and one side of each `or`, with each equality written as a == b.
struct Way {
  enum class Role {
    kPart,  ///< Together these are the claim, so each has to be covered.
    kThin,  ///< A set of measure 0 within a part, which may well be empty.
  };

  Problem problem;
  Role role = Role::kPart;
  bool is_whole = false;  ///< Whether it is the claim as typed.
};

struct Ways {
  std::vector<Way> all;
  /// Whether there were too many, so that an equality stays where the search cannot solve for it.
  bool hides_equalities = false;
};

Ways ways_to_be_false(const Problem& problem);

}  // namespace lemmata::language
