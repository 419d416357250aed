#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "lemmata/language/prover/kernel.hpp"

namespace lemmata::language {

struct ProverSettings {
  /// The budget, of which a search that fails spends about twice: a unit is about one operation on
  /// intervals.
  std::int64_t work = 0;
  /// Called often. It may throw to stop the search.
  std::function<void()> check_time;
  /// Hears of points, in the goal's own variables, where it may be false, and of whether a
  /// bisection got stuck there. It may throw too.
  std::function<void(const std::vector<Term>&, bool stuck)> suspect;
  /// If set, the steps that the proof is to do without.
  std::function<bool(const Goal&, const Step&)> avoids;
};

struct ProofSearch {
  Proof proof;
  Box unproved;  ///< Without a proof, a part of the box where the search got no further.
  std::int64_t work = 0;
};

/// Searches for a proof, which still has to pass check_proof.
ProofSearch search_proof(const Goal& goal, const ProverSettings& settings);

}  // namespace lemmata::language
