#include "lemmata/language/claims/methods.hpp"

#include <fmt/format.h>

#include "lemmata/language/claims/endless_claim.hpp"
#include "lemmata/language/claims/induction_claim.hpp"
#include "lemmata/language/claims/sampling/sampled_claim.hpp"
#include "lemmata/language/claims/scalar_claim.hpp"
#include "lemmata/language/claims/search/domain_search.hpp"
#include "lemmata/language/claims/search/recursions.hpp"
#include "lemmata/language/kernel/induction/horizon.hpp"

namespace lemmata::language {
namespace {

constexpr int kFirstLook = 200;
constexpr int kSecondLook = 2000;
constexpr int kGoalsOfAnInduction = 4;  ///< Its work in all, as that of so many hard goals.
constexpr Work kWorkOnAShortLook = kBillion / 10;
constexpr double kProversShareOfTime = 0.9;
constexpr PerEffort<int> kCases = budget(16'000);
constexpr PerEffort<Work> kWork{5 * kBillion, 20 * kBillion, 200 * kBillion};

/// The only source of the verdicts `proved` and `vacuous`.
Outcome outcome_of(const Problem& problem, const Theorem& theorem, const Findings& findings) {
  const Evidence evidence = theorem.is_exact() ? Evidence::kExact : Evidence::kInterval;
  if (theorem.is_vacuous()) {
    return {Verdict::kVacuous, evidence,
            problem.variables.empty() ? "An assumption is false."
                                      : "No point of the domain meets the hypotheses."};
  }
  if (problem.variables.empty() && !theorem.is_by_induction())
    return {Verdict::kProved, evidence, "Certified arithmetic confirms it."};
  if (theorem.points() > 0) {
    return {Verdict::kProved, evidence,
            fmt::format("Certified arithmetic confirms it at each of the {} points.",
                        theorem.points())};
  }
  if (!findings.met_hypotheses) {
    return {
        Verdict::kInconclusive, evidence,
        "It holds wherever the hypotheses do, but no point that meets them was found, so it may "
        "be vacuous."};
  }
  return {.verdict = Verdict::kProved,
          .evidence = evidence,
          .reason = fmt::format("It holds on the whole domain, by a checked proof of {} {}.{}",
                                theorem.steps(), theorem.steps() == 1 ? "step" : "steps",
                                findings.outline.empty() ? "" : ' ' + findings.outline),
          .figures = {{"proof_steps", static_cast<double>(theorem.steps())}}};
}

Outcome of_constants(const Problem& problem, Findings& findings) {
  std::variant<Theorem, Judgement> result = Theorem::by_evaluation(problem);
  if (Theorem* theorem = std::get_if<Theorem>(&result))
    return outcome_of(problem, findings.theorem.emplace(std::move(*theorem)), findings);
  const Judgement& judgement = std::get<Judgement>(result);
  if (!judgement.refutes()) {
    return {Verdict::kInconclusive, Evidence::kInterval,
            fmt::format("Certified arithmetic cannot decide it: {}.", judgement.detail)};
  }
  findings.accept(judgement);
  return findings.refutation();
}

Outcome by_proof(const Problem& problem, const Context& context, Findings& findings) {
  const auto look_again = [&] { search_domain(problem, context, kSecondLook, findings); };
  Proving proving = "The prover used up its budget.";
  try {
    const Budget share({.deadline = share_of_time(kProversShareOfTime)});
    fits_budget(kWork.at(context.effort), [&] {
      proving = prove_scalar_claim(problem, context.effort, findings, look_again);
    });
  } catch (const OutOfTime&) {
    proving = "The prover ran out of time.";
  }
  if (const std::string* obstacle = std::get_if<std::string>(&proving))
    return {.reason = *obstacle};
  const Theorem& theorem = findings.theorem.emplace(std::get<Theorem>(std::move(proving)));
  findings.cases.fast += theorem.points();
  return outcome_of(problem, theorem, findings);
}

Outcome by_induction(const Problem& problem, const Context& context, Findings& findings) {
  std::string obstacle = "The search for an induction used up its budget.";
  try {
    const Budget share({.deadline = share_of_time(kProversShareOfTime)});
    fits_budget(kGoalsOfAnInduction * prover_work(context.effort),
                [&] { obstacle = prove_by_induction(problem, context.effort, findings); });
  } catch (const OutOfTime&) {
    obstacle = "The search for an induction ran out of time.";
  }
  return findings.theorem ? outcome_of(problem, *findings.theorem, findings)
                          : Outcome{.reason = obstacle};
}

Outcome by_search(const Problem& problem, const Context& context, Findings& findings) {
  follow_recursions(problem, context.stream.fork("recursions"), findings);
  if (!findings.is_violated()) search_domain(problem, context, kCases.at(context.effort), findings);
  if (findings.is_refuted()) return findings.refutation();
  if (!findings.reservation.empty())
    return {.reason = findings.reservation, .tightness = findings.tightness};
  if (!findings.met_hypotheses && !findings.why_undecided.empty())
    return {.reason =
                fmt::format("No generated case could be judged: {}.", findings.why_undecided)};
  if (!findings.met_hypotheses) {
    return {.reason =
                "No generated case was shown to meet the hypotheses. Ranges that build them in "
                "would settle it."};
  }
  return {.verdict = Verdict::kSupported,
          .reason = fmt::format("No violation in {} cases.", findings.cases.fast),
          .tightness = findings.tightness};
}

/// Long sums are slow to evaluate, so before an induction the look is short.
void look_before_induction(const Problem& problem, const Context& context, Findings& findings) {
  fits_budget(kWorkOnAShortLook, [&] { search_domain(problem, context, kFirstLook, findings); });
}

Outcome of_scalars(const Problem& problem, Expect expect, const Context& context,
                   Findings& findings) {
  const bool is_table = is_small_table(problem);
  const bool is_inductive = !is_table && invites_induction(problem);
  if (is_inductive) look_before_induction(problem, context, findings);
  if (!is_inductive && !is_table) search_domain(problem, context, kFirstLook, findings);
  Outcome proof = findings.is_refuted() ? Outcome() : by_proof(problem, context, findings);
  if (findings.is_refuted() && !findings.is_violated())
    search_domain(problem, context, kSecondLook, findings);
  if (findings.is_refuted()) return findings.refutation();
  if (!findings.theorem && is_inductive) proof = by_induction(problem, context, findings);
  if (proof.verdict != Verdict::kInconclusive) return proof;
  Outcome search = by_search(problem, context, findings);
  if (search.verdict == Verdict::kRefuted) return search;
  if (findings.theorem && findings.met_hypotheses)
    return outcome_of(problem, *findings.theorem, findings);
  if (search.verdict == Verdict::kSupported && expect != Expect::kSupported) {
    search.verdict = Verdict::kInconclusive;
    search.reason +=
        " A higher --effort may find a proof, and expect = \"supported\" accepts the search alone.";
  }
  search.reason = proof.reason + ' ' + search.reason;
  return search;
}

Outcome of_arrays(const Problem& problem, const Context& context, Findings& findings) {
  if (!invites_induction(problem)) return by_search(problem, context, findings);
  // The full search starts afresh, so that what it finds does not depend on this look.
  Findings first(problem);
  look_before_induction(problem, context, first);
  if (!first.is_refuted()) by_induction(problem, context, findings);
  if (findings.theorem && first.met_hypotheses) {
    findings.met_hypotheses = true;
    findings.cases = first.cases;
    return outcome_of(problem, *findings.theorem, findings);
  }
  const Outcome search = by_search(problem, context, findings);
  const bool is_proved = findings.theorem && findings.met_hypotheses && !findings.is_refuted();
  return is_proved ? outcome_of(problem, *findings.theorem, findings) : search;
}

/// A prefix may not extend to a whole sequence, so a search would neither refute nor support it.
Outcome of_endless(const Problem& problem, const Context& context, Findings& findings) {
  const std::string obstacle = prove_endless_claim(problem, context.effort, findings);
  if (findings.theorem) return outcome_of(problem, *findings.theorem, findings);
  return {
      .reason =
          obstacle +
          " To search for a counterexample, state it up to n, for 'n in 1..inf' and vector(n)."};
}

/// Whether the statement reads a `prob` or a `mean`, and not only the variables.
bool is_sampled(const Problem& problem) { return problem.subject.uses >= only(problem.size()); }

Outcome by_its_method(const Problem& problem, Expect expect, const Context& context,
                      Findings& findings) {
  if (is_endless(problem)) return of_endless(problem, context, findings);
  if (is_sampled(problem)) {
    return test_by_sampling(problem, context, kWork.at(context.effort),
                            expect == Expect::kSupported);
  }
  if (problem.variables.empty()) return of_constants(problem, findings);
  return problem.is_scalar() ? of_scalars(problem, expect, context, findings)
                             : of_arrays(problem, context, findings);
}

/// What a search has to show when the timeout strikes.
Outcome cut_short(Expect expect, const Findings& findings) {
  Outcome outcome{.reason = "It ran out of time", .tightness = findings.tightness};
  if (findings.met_hypotheses && findings.cases.fast > 0) {
    outcome.reason += fmt::format(", with no violation in {} cases", findings.cases.fast);
    if (expect == Expect::kSupported && findings.reservation.empty())
      outcome.verdict = Verdict::kSupported;
  }
  outcome.reason += ". A longer --timeout or a lower --effort would settle it.";
  return outcome;
}

bool is_all(const Expr& expr) { return expr.kind == Expr::Kind::kFold && expr.op == Op::kAnd; }

Outcome within_budget(const Problem& problem, Expect expect, const Context& context,
                      Findings& findings) {
  Outcome outcome{
      .reason = "It used up its budget of work. A higher --effort or smaller sizes may settle it."};
  try {
    const bool ended = fits_budget(kWork.at(context.effort), [&] {
      outcome = by_its_method(problem, expect, context, findings);
    });
    if (ended && (is_sampled(problem) || problem.variables.empty())) return outcome;
    if (!ended && findings.is_refuted()) outcome = findings.refutation();
  } catch (const OutOfTime&) {
    outcome = findings.is_refuted() ? findings.refutation() : cut_short(expect, findings);
  } catch (const Unevaluable& why) {
    outcome.reason = fmt::format("It cannot be evaluated: {}.", why.what());
  }
  outcome.cases = findings.cases;
  if (outcome.verdict == Verdict::kProved || outcome.verdict == Verdict::kRefuted) return outcome;
  if (outcome.verdict != Verdict::kVacuous) outcome.coverage = findings.coverage;
  if (findings.rounding_artefacts > 0)
    outcome.figures.push_back(
        {"rounding_artefacts", static_cast<double>(findings.rounding_artefacts)});
  if (findings.undecided > 0)
    outcome.figures.push_back({"undecided", static_cast<double>(findings.undecided)});
  return outcome;
}

}  // namespace

Outcome settle(const Problem& problem, Expect expect, const Context& context, Findings& findings) {
  Outcome outcome = within_budget(problem, expect, context, findings);
  if (outcome.verdict == Verdict::kSupported && !problem.variables.empty() &&
      has_part(problem, is_all)) {
    outcome.verdict = Verdict::kInconclusive;
    outcome.reason +=
        " But the search does not look into the cases of an 'all', so that is no support.";
  }
  return outcome;
}

}  // namespace lemmata::language
