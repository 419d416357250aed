#pragma once

// The search for a proof of one goal. Nothing here is trusted: what it finds still has to pass
// check_proof.

#include <functional>
#include <map>

#include "lemmata/language/kernel/proof.hpp"
#include "lemmata/language/tactics/probe.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {

/// Of one arithmetic operation on intervals, with all that a search does around it.
inline constexpr Work kWorkOfAnOperation = 10;

struct SearchSettings {
  /// A search that fails spends about twice this, and on a polynomial up to eight times.
  Work work = 0;
  /// If set, it hears of points, in the goal's own variables, where the goal may be false, and of
  /// whether a bisection got stuck there. It may throw.
  std::function<void(const std::vector<Term>&, bool stuck)> suspect;
  /// If set, the steps that the proof is to do without.
  std::function<bool(const Goal&, const Step&)> avoids;
};

struct SearchResult {
  ProofTree proof;
  Box unproved;  ///< Without a proof, a part of the box where the search got no further.
  Work work = 0;
};

SearchResult search_proof(const Goal& goal, const SearchSettings& settings);

class ProofSearch;

/// One pass of the search from its root.
struct Pass {
  ProofTree (*tactic)(ProofSearch& search, const Goal& goal, int depth);
  int depth;
  std::int64_t boxes;  ///< For a bisection that is likely to get stuck.
  double share;        ///< Of the settings' work.
  bool precise = false;
};

class Subdivider;

/// What a tactic may ask of the search that runs it.
class ProofSearch {
 public:
  /// What is remembered of a goal.
  struct Knowledge {
    Probe probe;
    ProofTree proof;
    bool propagated = false;    ///< by_propagation has nothing to draw.
    bool had_algebra = false;   ///< by_algebra has been tried.
    int failed_at = -1;         ///< The greatest depth that was not enough in this pass.
    std::int64_t bisected = 0;  ///< The most boxes that were not enough.
    /// What by_subdivision has done so far, for a later pass to go on with.
    std::shared_ptr<Subdivider> subdivider;
  };

  ProofSearch(const Goal& root, const SearchSettings& settings)
      : root_(root), settings_(settings) {}

  SearchResult run() &&;

  /// By the whole schedule, unless the answer is known.
  ProofTree prove(const Goal& goal, int depth);
  Knowledge& knowledge(const Goal& goal);
  /// Whether a probe finds a point at which it fails.
  bool looks_false(const Goal& goal);
  [[nodiscard]] bool avoids(const Goal& goal, const Step& step) const;
  void report(const Box& box, const Place& place, bool stuck) const;

  /// Counts this many operations on intervals. Throws once the work allowed is used up.
  void spend(std::int64_t operations);
  /// Null if `attempt` needs more than this share of the work that is left, and more than `least`.
  ProofTree within(double share, std::int64_t least, const std::function<ProofTree()>& attempt);

  [[nodiscard]] const Pass& pass() const { return pass_; }
  /// The goals in progress, from the root to the present one.
  [[nodiscard]] int nesting() const { return nesting_; }

 private:
  void note_unproved(const Goal& goal);

  const Goal& root_;
  const SearchSettings& settings_;
  Pass pass_{};
  Work limit_ = 0;
  int nesting_ = 0;
  bool noted_ = false;
  std::map<std::vector<int>, Knowledge> known_;
  SearchResult result_;
};

}  // namespace lemmata::language
