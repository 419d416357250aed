#include "lemmata/language/claims/endless_claim.hpp"

#include "lemmata/language/claims/induction_claim.hpp"
#include "lemmata/language/claims/search/conditions.hpp"
#include "lemmata/language/kernel/induction/horizon.hpp"

namespace lemmata::language {
namespace {

constexpr int kConstantPoints = 12;

/// Narrows each range but the horizon's to one number, so that each sequence is constant. False if
/// a range has none of the simple numbers.
bool pin_to_constants(Horizon& finite, int attempt) {
  const Problem ranges = finite.problem;
  const TermPool pool;
  Evaluator<Term> evaluator(ranges);
  Stream stream(attempt);
  for (int i = 0; i < ranges.size(); ++i) {
    Variable& declared = finite.problem.variables[i];
    if (i == finite.count) continue;
    std::vector<Rational> values{0, 1, Rational(1, 2), 2, Rational(3, 2), Rational(1, 10), -1, 10};
    std::erase_if(values, [&](const Rational& x) {
      return (declared.is_integer() && denominator(x) != 1) ||
             !evaluator.within(declared, Term(x))->is(1);
    });
    if (values.empty()) return false;
    const Rational x = values[attempt == 0 ? 0 : stream.below(static_cast<int>(values.size()))];
    evaluator.bind(i, Term(x));
    declared.low = declared.high = {literal_expr(x, declared.where), false};
  }
  return true;
}

/// Whether constant sequences and numbers are proved to meet the hypotheses up to every horizon.
bool has_constant_point(const Problem& problem, Effort effort) {
  for (int attempt = 0; attempt < kConstantPoints; ++attempt) {
    Horizon finite = with_horizon(problem, 0);
    if (!pin_to_constants(finite, attempt)) continue;
    Problem& hypotheses = finite.problem;
    if (hypotheses.assumptions.empty()) return true;
    hypotheses.subject = hypotheses.assumptions[0];
    for (std::size_t i = 1; i < hypotheses.assumptions.size(); ++i)
      hypotheses.subject = combined(Op::kAnd, {hypotheses.subject, hypotheses.assumptions[i]});
    hypotheses.assumptions.clear();
    Findings findings(hypotheses);
    prove_by_induction(hypotheses, effort, findings);
    if (findings.theorem) return true;
  }
  return false;
}

}  // namespace

std::string prove_endless_claim(const Problem& problem, Effort effort, Findings& findings) {
  std::string obstacle;
  // The recursion for a[k + 1] is wanted up to N − 1, and that for a[k] up to N.
  for (const int lead : {-1, 0}) {
    obstacle = prove_by_induction(with_horizon(problem, lead).problem, effort, findings);
    if (findings.theorem || problem.assumptions.empty()) break;
  }
  findings.met_hypotheses = findings.theorem && has_constant_point(problem, effort);
  return obstacle;
}

}  // namespace lemmata::language
