#include "lemmata/language/kernel/theorem.hpp"

#include "lemmata/language/kernel/induction/induction.hpp"
#include "lemmata/language/kernel/integer_table.hpp"
#include "lemmata/language/kernel/lowering.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {

using Kind = Judgement::Kind;
using Purpose = Prover::Purpose;

/// A theorem in the making, which is one once every part of the domain has been covered.
class Derivation {
 public:
  Derivation(const Problem& statement, Prover& prover)
      : statement_(statement), prover_(prover), exact_(statement), quick_(statement) {
    theorem.terms_ = TermPool::current_terms();
  }

  /// Covers the points at which the variables that `fixed` gives a value have that value.
  bool cover_box(const std::vector<Term>& fixed) {
    const std::optional<Lowered> lowered = lower(statement_, exact_, fixed);
    if (!lowered) return true;
    const auto& [box, hypotheses, subject] = *lowered;
    const Term absent = make(Op::kNot, hypotheses);
    if (theorem.is_vacuous_ && close(goals_of_truth(box, {}, absent), Purpose::kEmptiness) &&
        close(goals_of_definedness(box, {}, absent), Purpose::kDefinedness)) {
      return true;
    }
    theorem.is_vacuous_ = false;
    const Term claim = make(Op::kOr, absent, subject);
    return close(goals_of_definedness(box, {}, claim), Purpose::kDefinedness) &&
           close(goals_of_truth(box, {}, claim), Purpose::kTruth);
  }

  /// In double intervals if they decide it, then exactly, then at a higher precision.
  bool cover_point(const IntegerTable& table, const std::vector<long>& row) {
    std::vector<Span> spans;
    spans.reserve(row.size());
    for (const long value : row) spans.emplace_back(static_cast<double>(value));
    Kind kind = screen(statement_, quick_, spans);
    if (kind == Kind::kUndecided) {
      const std::vector<Term> point = table.terms_of(row);
      kind = judge(statement_, exact_, Assignment<Term>(point.begin(), point.end())).kind;
      if (kind == Kind::kUndecided && exact_.steps < exact_.most_steps) {
        Assignment<Rational> rational;
        for (const long value : row) rational.emplace_back(Rational(value));
        kind = judge(statement_, rational).kind;
      }
      if (kind != Kind::kHolds && kind != Kind::kOutside) {
        prover_.fail_at(point);
        return false;
      }
    }
    if (kind == Kind::kOutside) return true;
    ++theorem.points_;
    theorem.is_vacuous_ = false;
    return true;
  }

  bool cover_by_induction(const InductionPlan& plan) {
    theorem.is_vacuous_ = false;
    theorem.is_by_induction_ = true;
    return std::ranges::all_of(Induction(statement_).obligations(plan), [&](const Obligation& one) {
      return close(one.definedness(), Purpose::kDefinedness) && close(one.truth(), Purpose::kTruth);
    });
  }

  Theorem theorem;

 private:
  bool close(const std::vector<Goal>& goals, Purpose purpose) {
    prover_.foresee(goals, purpose);
    return std::ranges::all_of(goals, [&](const Goal& goal) {
      const ProofTree proof = prover_.prove(goal, purpose);
      const std::optional<std::int64_t> steps = check_proof(goal, proof);
      if (!steps) return false;
      theorem.steps_ += *steps;
      theorem.certificate_.push_back({goal, proof});
      return true;
    });
  }

  const Problem& statement_;
  Prover& prover_;
  Evaluator<Term> exact_;
  Evaluator<Span> quick_;
};

std::variant<Theorem, Judgement> Theorem::by_evaluation(const Problem& statement) {
  if (!statement.variables.empty()) throw Unevaluable("it has variables");
  Judgement judgement = judge_constants(statement);
  if (judgement.kind != Kind::kHolds && judgement.kind != Kind::kOutside) return judgement;
  const TermPool pool;
  Theorem theorem;
  theorem.terms_ = TermPool::current_terms();
  theorem.is_vacuous_ = judgement.kind == Kind::kOutside;
  theorem.is_exact_ = judgement.exact;
  theorem.points_ = theorem.is_vacuous_ ? 0 : 1;
  return theorem;
}

std::optional<Theorem> Theorem::on_box(const Problem& statement, Prover& prover) {
  if (!statement.is_scalar()) throw Unevaluable("it has a vector or a matrix for a variable");
  Derivation derivation(statement, prover);
  if (!derivation.cover_box(std::vector<Term>(statement.size()))) return std::nullopt;
  return std::move(derivation.theorem);
}

std::optional<Theorem> Theorem::row_by_row(const Problem& statement, Prover& prover) {
  const auto integers = std::ranges::count_if(statement.variables, &Variable::is_integer);
  if (!statement.is_scalar() || integers == 0) throw Unevaluable("it has no table of integers");
  Derivation derivation(statement, prover);
  IntegerTable table(statement);
  const bool covered = table.all_of([&](const std::vector<long>& row) {
    return integers == statement.size() ? derivation.cover_point(table, row)
                                        : derivation.cover_box(table.terms_of(row));
  });
  if (!covered) return std::nullopt;
  return std::move(derivation.theorem);
}

std::optional<Theorem> Theorem::by_induction(const Problem& statement, const InductionPlan& plan,
                                             Prover& prover) {
  Derivation derivation(statement, prover);
  if (!derivation.cover_by_induction(plan)) return std::nullopt;
  return std::move(derivation.theorem);
}

}  // namespace lemmata::language
