#pragma once

#include <map>

#include "lemmata/language/claims/reach.hpp"
#include "lemmata/language/claims/search/descent/smooth_problem.hpp"
#include "lemmata/language/claims/search/generate.hpp"

namespace lemmata::language {

/// A margin under this is more than the rounding of a well-conditioned formula explains.
inline constexpr double kClearlyFalse = -1e-9;

/// A case, given by a tape and a region, or else by its point.
struct Candidate {
  Tape tape;
  double margin = kInfinity;  ///< Infinite outside the hypotheses, and NaN if undefined.
  Region region;
  Assignment<double> point;
  std::int64_t entries = 0;
  bool is_unfinished = false;  ///< Whether a descent ran out of work here.
};

/// What the cases of one task came to.
struct CaseNotes {
  std::int64_t tried = 0;
  std::int64_t met = 0;
  /// Those of `met` with no array that is 0, and not all of size 1.
  std::int64_t general = 0;
  std::int64_t projected = 0;  ///< Those of `general` that a descent reached.
  Reach reach;
  Reach descended;                      ///< Of the ends of descents.
  std::map<int, double> least_margins;  ///< By the largest size variable of a case.
  std::optional<double> tightness;
  std::vector<Candidate> tightest;  ///< The few of least margin, in order.
  std::vector<Candidate> ties;      ///< The first few whose sides are equal.
  std::vector<Candidate> suspects;  ///< Violated ones that are to be judged first.
  /// Undefined, on the edge of a strict inequality, or violated by what may be rounding.
  std::vector<Candidate> doubtful;
  std::vector<Candidate> slight;  ///< The most violated of those above kClearlyFalse, in order.
  std::vector<Candidate> first;   ///< One that meets the hypotheses.
  std::string why_undecided;      ///< Why a case could not be evaluated.

  void add_margin(int size, double margin) {
    double& least = least_margins.try_emplace(size, margin).first->second;
    least = std::min(least, margin);
  }
};

/// Evaluates the cases of a typed claim in double precision, on one thread.
class CaseEvaluator {
 public:
  /// Its budget of steps is enough for so many ordinary cases; a costly claim gets fewer.
  CaseEvaluator(const Problem& problem, std::int64_t cases);

  [[nodiscard]] bool has_budget() const { return evaluator_.steps < budget_; }
  [[nodiscard]] bool has_violation() const;
  [[nodiscard]] std::int64_t steps() const { return evaluator_.steps; }

  /// It leaves the point bound.
  std::optional<Assignment<double>> point_of(Choices& choices, const Region& region);
  std::optional<Assignment<double>> point_of(const Candidate& candidate);

  /// The margin of a case from the region of `like`, which it notes.
  double attempt(Choices& choices, const Candidate& like);
  /// The margin of a tape in some region, with no note of it.
  double probe(const Tape& tape, const Region& region);

  /// The same of a point whose orthogonal matrices are so up to rounding.
  double margin_at(const Assignment<double>& point);

  /// Descends by gradients, or by random steps if the claim cannot be compiled, and notes the end.
  /// It may take `length` times the usual work.
  void descend(const Assignment<double>& start, Coordinates coordinates, double jitter,
               Stream& stream, int length = 1);

  /// Lowers the margin by bending the arrays of a point smoothly along their indices, which takes
  /// few evaluations at any size, and notes the end. Returns whether the budget ended while the
  /// margin was on its way below 0.
  bool bend(Assignment<double> point);

  CaseNotes notes;

 private:
  void bind(const Assignment<double>& point);
  /// Generated points are orthogonal up to rounding, which their equations would not forgive.
  enum class Checking { kAll, kAllButOrthogonality, kNothing };

  double margin(Checking checked);
  [[nodiscard]] double without_floor(double found) const;
  void add_doubtful(Candidate candidate);
  bool may_be_rounding(const Assignment<double>& point, double margin);
  bool note(const Assignment<double>& point, Candidate candidate);
  void wander(Assignment<double> point, Stream& stream);

  const Problem& problem_;
  Evaluator<double> evaluator_;
  std::int64_t budget_;
  double zero_;  ///< An array with no larger entry counts as 0.
  Sizes sizes_;
  std::ptrdiff_t orthogonal_count_;
};

}  // namespace lemmata::language
