#pragma once

#include "lemmata/language/tactics/search.hpp"

namespace lemmata::language {

/// Searches for proofs of goals that share a box, such as the cases of one formula.
///
/// Most of a goal's facts are often beside the point. A core is a few of its constraints that seem
/// to have no common solution. It is grown from none, by solving it and adding a constraint that
/// the solution breaks, so the same loop finds the points at which the goal fails. The search is
/// made on the core first, and its proof serves each goal that has that core.
class CoreSearch {
 public:
  /// It hears of exact points at which a goal seems to fail, and may throw.
  using Listener = std::function<void(const std::vector<Term>&)>;

  explicit CoreSearch(Listener listener) : listener_(std::move(listener)) {}

  /// A quick look for a point at which the goal fails.
  void look_at(const Goal& goal);
  [[nodiscard]] bool met_unsolvable_equation() const { return met_unsolvable_equation_; }

  SearchResult search(const Goal& goal, const SearchSettings& settings);

 private:
  /// The constraint that was added last, which is most often the hardest, is the last.
  using Core = std::vector<Fact>;

  std::optional<Core> find_core(const Goal& goal, Work work);
  ProofTree prove_by(const Core& core, const Goal& goal, SearchSettings settings, Work& spent);

  Listener listener_;
  bool met_unsolvable_equation_ = false;
  std::vector<Core> cores_;
  std::vector<std::pair<std::vector<Fact>, ProofTree>> proofs_;  ///< By the goal's constraints.
};

}  // namespace lemmata::language
