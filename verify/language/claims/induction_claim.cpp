#include "lemmata/language/claims/induction_claim.hpp"

#include <fmt/format.h>

#include "lemmata/language/claims/induction_outline.hpp"
#include "lemmata/language/claims/scalar_claim.hpp"
#include "lemmata/language/tactics/induction/induction_search.hpp"
#include "lemmata/language/tactics/induction/running_values.hpp"

namespace lemmata::language {

bool invites_induction(const Problem& problem) {
  if (std::ranges::none_of(problem.variables, &Variable::is_integer)) return false;
  const TermPool pool;
  try {
    return !induction_counts(Induction(problem)).empty();
  } catch (const Unevaluable&) {
    return false;
  }
}

std::string prove_by_induction(const Problem& problem, Effort effort, Findings& findings) {
  const TermPool pool;
  try {
    const Induction induction(problem);
    InductionSearch search(induction, prover_work(effort));
    const std::optional<InductionPlan> plan = search.find_plan();
    if (plan) findings.theorem = Theorem::by_induction(problem, *plan, search);
    if (plan && findings.theorem) {
      findings.outline = outline_of(induction, *plan);
      return "";
    }
    return "No proof by induction was found. A stronger statement may be easier to prove.";
  } catch (const Unevaluable& why) {
    return fmt::format("Induction cannot take it: {}.", why.what());
  }
}

}  // namespace lemmata::language
