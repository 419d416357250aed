#pragma once

#include <optional>

#include "lemmata/engine/check.hpp"
#include "lemmata/language/kernel/theorem.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {

/// For making a witness simpler.
inline constexpr Work kWorkOnAWitness = 2 * kBillion;

/// What exact arithmetic has found at the points of one claim that were put to it.
class Findings {
 public:
  explicit Findings(const Problem& problem) : problem_(problem) {}

  /// Judges the point, and keeps it if it is the first of its kind to refute the claim.
  Judgement::Kind consider(const Assignment<Rational>& point);
  /// The same for numbers that need not be rational, such as π/2.
  Judgement::Kind consider(const Assignment<Term>& point);
  Judgement::Kind consider(const std::vector<Term>& point);
  /// Takes the refutation of a claim without variables.
  void accept(const Judgement& judgement) { found_ = {judgement}; }
  /// Takes this point for the witness if it is of the same kind, and says whether it is.
  bool prefer(const Assignment<Rational>& point);

  [[nodiscard]] bool is_violated() const {
    return found_ && found_->judgement.kind == Judgement::Kind::kViolated;
  }
  [[nodiscard]] bool is_refuted() const { return found_.has_value(); }

  /// For a claim that is refuted, with the witness simplified. A point where the statement is false
  /// is preferred to one where it is undefined.
  [[nodiscard]] Outcome refutation();

  /// If set, points are judged for this way of being false, and only then for the claim.
  const Problem* way = nullptr;
  std::optional<Theorem> theorem;
  std::string outline;  ///< Of the theorem's proof, if that is by induction.
  bool met_hypotheses = false;
  CaseCounts cases;
  /// The closest that the sides came, as a ratio, if that means anything.
  std::optional<double> tightness;
  int undecided = 0;
  std::string why_undecided;  ///< Why some point could not be judged.
  int rounding_artefacts = 0;
  std::optional<Coverage> coverage;
  /// Why a search that found no counterexample does not support the claim, as a sentence.
  std::string reservation;

 private:
  struct Found {
    Judgement judgement;
    Assignment<Rational> point;  ///< Empty if it is not rational.
    Witness witness;
  };

  Judgement judged(const std::function<Judgement(const Problem&)>& judge_for) const;
  bool is_worth_keeping(const Judgement& judgement);
  bool simplify_entry(int variable, int entry, int& attempts);
  void simplify();

  const Problem& problem_;
  std::optional<Found> found_;
};

Witness witness_of(const Problem& problem, const Assignment<Rational>& point);

}  // namespace lemmata::language
