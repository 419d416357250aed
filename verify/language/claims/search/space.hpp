#pragma once

#include "lemmata/engine/search/driver.hpp"
#include "lemmata/language/claims/search/cases.hpp"
#include "lemmata/language/claims/search/findings.hpp"

namespace lemmata::language {

/// The cases of a typed claim, for the SearchDriver. Suspects go to `findings`.
class TypedCases {
 public:
  /// Exact arithmetic stops at each rank's own deadline.
  static constexpr bool kSharedByRanks = false;
  using Lead = Candidate;

  struct Suspect {
    enum class Why { kViolated, kSlight, kDoubtful, kTight, kMeetsHypotheses };

    Why why;
    Candidate candidate;
  };

  TypedCases(const Problem& problem, Findings& findings) : problem_(problem), findings_(findings) {}

  [[nodiscard]] static int tasks_for(int cases) { return (cases + 255) / 256; }
  [[nodiscard]] CaseEvaluator tester(int cases) const { return {problem_, cases}; }
  [[nodiscard]] std::vector<Candidate> leads() const { return leads_; }
  [[nodiscard]] bool is_refuted() const { return findings_.is_violated(); }

  std::vector<Suspect> absorb(const std::vector<CaseNotes>& parts);
  std::optional<Shrinking> confirm(const Suspect& suspect);
  void accept(const Tape& tape);

  /// The counts and the reach of all tasks, and the `tightest` of the latest ones.
  CaseNotes all;
  /// Whether a case was plainly violated in double precision, and neither confirmed nor cleared.
  bool has_unconfirmed = false;

 private:
  [[nodiscard]] Assignment<double> point_of(const Candidate& candidate) const;
  [[nodiscard]] bool is_worth_judging(const Suspect& suspect) const;
  void check_hypotheses(const Assignment<double>& point);
  bool tally(const Suspect& suspect, Judgement::Kind kind);
  Judgement::Kind judge_within_budget(const Suspect& suspect, const Assignment<double>& point);
  Judgement::Kind judge_suspect(const Suspect& suspect, const Assignment<double>& point);

  const Problem& problem_;
  Findings& findings_;
  std::vector<Candidate> leads_;
  Region shrinking_;  ///< Of the case that was confirmed last.
  int cleared_ = 0;
  int slight_ = 0;  ///< Slight violations that were judged.
  int ties_ = 0;    ///< Tight cases that exact arithmetic could not decide.
  int misses_ = 0;  ///< Suspects with no exact point near them.
  /// The fewest entries of a case that was too costly to judge.
  std::int64_t too_large_ = std::numeric_limits<std::int64_t>::max();
};

}  // namespace lemmata::language
