#pragma once

#include <set>
#include <span>

#include "lemmata/language/claims/search/findings.hpp"

namespace lemmata::language {

/// Follows up the points at which the prover fails, for a claim with scalar variables.
class Suspects {
 public:
  Suspects(const Problem& problem, Findings& findings)
      : problem_(problem), findings_(findings), quick_(problem) {}

  /// Judges the point. If the prover got `stuck` there, or it is on an edge, it also judges simple
  /// points nearby, and points a very small or a very large step away.
  void examine(const std::vector<Term>& point, bool stuck);

 private:
  /// Returns whether the quick enclosures settle the point.
  bool try_point(const std::vector<Term>& point);
  void try_simple_neighbours(const std::vector<Term>& point);
  void try_steps(const std::vector<Term>& point, std::span<const long> exponents);

  const Problem& problem_;
  Findings& findings_;
  Evaluator<Span> quick_;
  std::set<std::vector<Term>> seen_;
  int neighbourhoods_ = 0;
  int far_searches_ = 0;
  int judged_ = 0;
};

}  // namespace lemmata::language
