#pragma once

#include "lemmata/language/kernel/goal.hpp"
#include "lemmata/language/kernel/induction/unfolding.hpp"

namespace lemmata::language {

/// How to prove a claim by induction. Anyone can make one, and no plan proves a false claim.
struct InductionPlan {
  int count = 0;     ///< An integer variable of the claim, n.
  Term first;        ///< An index that n is never below, in the other variables.
  int by_cases = 0;  ///< How many values of n, from `first` on, are proved one by one.
  /// Terms in the claim's variables and the counter k, such as a sum up to k.
  std::vector<Term> running;
  Term invariant;  ///< A condition on the same variables.

  [[nodiscard]] Term start() const { return first + by_cases; }
};

/// On the box the premise is defined. Where it is true, the values and the conclusion are defined,
/// and the conclusion is true. None of its terms is Indexed.
struct Obligation {
  Box box;
  Term premise;
  Term conclusion;
  std::vector<Term> values;

  [[nodiscard]] std::vector<Goal> definedness() const;
  [[nodiscard]] std::vector<Goal> truth() const;
};
using Obligations = std::vector<Obligation>;

/// Reduces a claim about sums, sequences and vectors to obligations about numbers.
///
/// Sound: fix a point of the domain that meets the leading hypotheses. So n, the vectors and every
/// range that depends on n stay as they are, and only a new counter k moves. Let P(k) say that the
/// running values are defined at k, and that the invariant is defined and true there. By `cases`,
/// the claim holds at the point or n ≥ start. Then `base` gives P(start), and `step` leads from
/// P(k) to P(k + 1) for start ≤ k < n. So P(n) holds, from which `ending` gives the claim. That the
/// leading hypotheses are defined is part of `cases` and `base`, which assume nothing else.
///
/// Each of those is shown for all values of the variables that Unfolding brings in, and so for the
/// true ones. What Unfolding asks of indices is shown apart, from hypotheses that have none.
class Induction {
 public:
  /// Throws Unevaluable for a statement that it cannot take. It needs a TermPool.
  explicit Induction(const Problem& problem);

  /// Together they imply the claim.
  [[nodiscard]] Obligations obligations(const InductionPlan& plan) const;

  // The parts, for a search to try. `wanted` is the invariant, or a part of it.
  [[nodiscard]] Obligations cases(const InductionPlan& plan) const;
  [[nodiscard]] Obligations base(const InductionPlan& plan, Term wanted) const;
  [[nodiscard]] Obligations step(const InductionPlan& plan, Term wanted) const;
  [[nodiscard]] Obligations ending(const InductionPlan& plan) const;

  /// The statement, with the hypotheses from the first that has a sum or a sequence as its premise.
  [[nodiscard]] Term claim() const { return claim_; }
  [[nodiscard]] Term plain_hypotheses() const { return plain_; }
  [[nodiscard]] Term counter() const { return variable(problem_.size()); }
  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const IndexAlgebra& algebra() const { return algebra_; }
  /// Of the problem's variables and the counter.
  [[nodiscard]] const Box& box() const { return box_; }

 private:
  /// Where `bounds` and `given` hold and `known` is defined, `values` are defined and `wanted`
  /// true.
  struct Stage {
    Term bounds = 1;  ///< On n and k.
    std::vector<Term> known;
    Term given = 1;
    std::vector<Term> values;
    Term wanted;
  };

  void read_ranges();
  [[nodiscard]] Obligations unfolded(const Stage& stage, const Box& box, Term moving) const;
  [[nodiscard]] Term at(Term term, Term k) const { return algebra_.at(term, counter(), k); }
  [[nodiscard]] std::vector<Term> running_at(const InductionPlan& plan, Term k) const;

  const Problem& problem_;
  IndexAlgebra algebra_;
  Box box_;
  Term plain_ = 1;       ///< The ranges, and the leading hypotheses with nothing Indexed.
  Term on_entries_ = 1;  ///< The next ones, whose only Indexed parts are entries.
  Term lengths_ = 1;     ///< That no vector is empty.
  Term claim_;
};

}  // namespace lemmata::language
