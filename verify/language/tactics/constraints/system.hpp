#pragma once

// A goal holds if its given facts and the opposite of the wanted one have no common solution. The
// files of this folder work on that system, in which no fact has a special place.

#include "lemmata/language/tactics/probe.hpp"

namespace lemmata::language {

/// The given facts, and last the opposite of the wanted one.
std::vector<Fact> constraints_of(const Goal& goal);

/// Going by its form: it is made of variables, sums and constant multiples.
bool is_affine_in_form(Term term);

/// Going by its form. The coefficients may be any constants.
bool is_polynomial_in_form(Term term);

/// Two facts of which one seems to be a constant multiple of the other.
struct ParallelPair {
  int first;
  int second;    ///< The later one.
  bool opposed;  ///< The constant is negative.

  /// Whether the two facts exclude each other.
  [[nodiscard]] bool is_contradictory(const std::vector<Fact>& facts) const;
  /// Whether the two are inequalities that together make an equation.
  [[nodiscard]] bool is_equation(const std::vector<Fact>& facts) const;
};

/// A guess, from the values at a few points of the box.
std::vector<ParallelPair> parallel_pairs(const Box& box, const std::vector<Fact>& facts);

}  // namespace lemmata::language
