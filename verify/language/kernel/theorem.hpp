#pragma once

#include "lemmata/language/kernel/judge.hpp"
#include "lemmata/language/kernel/proof.hpp"

namespace lemmata::language {

struct InductionPlan;

/// What the kernel asks of a search. It believes none of the answers.
class Prover {
 public:
  enum class Purpose {
    kEmptiness,    ///< No point meets the hypotheses. The kernel goes on without it.
    kDefinedness,  ///< The statement is defined.
    kTruth,
  };

  virtual ~Prover() = default;

  /// Hears of the goals that it is about to be asked for, which share a box.
  virtual void foresee(const std::vector<Goal>& /*goals*/, Purpose /*purpose*/) {}
  /// Null if it has none.
  virtual ProofTree prove(const Goal& goal, Purpose purpose) = 0;
  /// Hears of a point of a table that evaluation does not confirm.
  virtual void fail_at(const std::vector<Term>& point) = 0;
};

/// That a statement is defined and true at each point of its domain that meets its hypotheses.
/// Only the kernel makes one. Its functions throw Unevaluable for a statement that they cannot
/// take.
class Theorem {
 public:
  struct Lemma {
    Goal goal;
    ProofTree proof;
  };

  /// For a statement without variables: the theorem, or else what evaluation found.
  static std::variant<Theorem, Judgement> by_evaluation(const Problem& statement);
  /// For scalar variables, on their whole box at once. It needs a TermPool, which it keeps alive.
  static std::optional<Theorem> on_box(const Problem& statement, Prover& prover);
  /// The same for each row of the statement's IntegerTable in turn. A row that fixes every variable
  /// is evaluated.
  static std::optional<Theorem> row_by_row(const Problem& statement, Prover& prover);
  /// For scalars and vectors, with sums or sequences whose ends are variables. The plan is not
  /// trusted. It needs the TermPool of the plan's terms.
  static std::optional<Theorem> by_induction(const Problem& statement, const InductionPlan& plan,
                                             Prover& prover);

  [[nodiscard]] bool is_by_induction() const { return is_by_induction_; }
  /// Whether it is true only because no point meets the hypotheses.
  [[nodiscard]] bool is_vacuous() const { return is_vacuous_; }
  /// Whether rational arithmetic was enough.
  [[nodiscard]] bool is_exact() const { return is_exact_; }
  /// The points at which evaluation confirmed it.
  [[nodiscard]] std::int64_t points() const { return points_; }
  /// The steps of all its lemmas.
  [[nodiscard]] std::int64_t steps() const { return steps_; }

  /// The goals that it was reduced to, each with the proof that the kernel accepted.
  [[nodiscard]] const std::vector<Lemma>& certificate() const { return certificate_; }
  /// To work with the certificate, open a TermPool on these.
  [[nodiscard]] const TermPool::Terms& terms() const { return terms_; }

 private:
  friend class Derivation;
  Theorem() = default;

  bool is_vacuous_ = true;
  bool is_exact_ = false;
  bool is_by_induction_ = false;
  std::int64_t points_ = 0;
  std::int64_t steps_ = 0;
  TermPool::Terms terms_;
  std::vector<Lemma> certificate_;
};

}  // namespace lemmata::language
