#pragma once

// The search for a proof by induction. Nothing here is trusted: the kernel replays its plan.

#include <deque>

#include "lemmata/language/kernel/induction/induction.hpp"
#include "lemmata/language/kernel/theorem.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {

/// Tries plans until it has proofs of all the goals of one, and then hands those to the kernel.
class InductionSearch : public Prover {
 public:
  /// `work` is for each goal.
  InductionSearch(const Induction& induction, Work work) : induction_(induction), work_(work) {}

  std::optional<InductionPlan> find_plan();

  ProofTree prove(const Goal& goal, Purpose purpose) override;
  void fail_at(const std::vector<Term>& /*point*/) override {}

 private:
  struct Attempt {
    Goal goal;
    ProofTree proof;
    Work work = 0;  ///< The most that it was given.
    bool seems_false = false;
  };

  bool completes(InductionPlan& plan);
  Term bounds_that_last(InductionPlan plan);
  ProofTree proof_of(const Goal& goal, Work work);
  Attempt& attempt_at(const Goal& goal, Work work);
  bool are_true(const Obligations& obligations, Work work);
  bool are_met(const Obligations& obligations);

  const Induction& induction_;
  std::deque<Attempt> attempts_;
  Work work_;
  bool is_stuck_ = false;  ///< On a goal that does not seem false.
};

}  // namespace lemmata::language
