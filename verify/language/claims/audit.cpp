#include "lemmata/language/claims/audit.hpp"

#include <fmt/format.h>

#include "lemmata/certify/self_test.hpp"
#include "lemmata/language/claims/sampling/sampled_claim.hpp"
#include "lemmata/language/claims/scalar_claim.hpp"
#include "lemmata/language/claims/search/equalities.hpp"
#include "lemmata/language/claims/search/hunt.hpp"
#include "lemmata/language/coq/export.hpp"

namespace lemmata::language {
namespace {

constexpr int kFirstLook = 200;
constexpr int kSecondLook = 2000;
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
  if (problem.variables.empty())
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
          .reason = fmt::format("It holds on the whole domain, by a checked proof of {} {}.",
                                theorem.steps(), theorem.steps() == 1 ? "step" : "steps"),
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

Outcome by_proof(const Problem& problem, Effort effort, Findings& findings) {
  Proving proving = "The prover used up its budget.";
  try {
    const Budget share({.deadline = share_of_time(kProversShareOfTime)});
    fits_budget(kWork.at(effort), [&] { proving = prove_scalar_claim(problem, effort, findings); });
  } catch (const OutOfTime&) {
    proving = "The prover ran out of time.";
  }
  if (const std::string* obstacle = std::get_if<std::string>(&proving))
    return {.reason = *obstacle};
  const Theorem& theorem = findings.theorem.emplace(std::get<Theorem>(std::move(proving)));
  findings.cases.fast += theorem.points();
  return outcome_of(problem, theorem, findings);
}

Outcome by_search(const Problem& problem, const Context& context, Findings& findings) {
  hunt(problem, context, kCases.at(context.effort), findings);
  if (findings.is_refuted()) return findings.refutation();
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

Outcome of_scalars(const UserClaim& claim, const Context& context, Findings& findings) {
  const Problem& problem = *claim.problem;
  if (!is_small_table(problem)) hunt(problem, context, kFirstLook, findings);
  const Outcome proof =
      findings.is_refuted() ? Outcome() : by_proof(problem, context.effort, findings);
  if (findings.is_refuted() && !findings.is_violated())
    hunt(problem, context, kSecondLook, findings);
  if (findings.is_refuted()) return findings.refutation();
  if (proof.verdict != Verdict::kInconclusive) return proof;
  Outcome search = by_search(problem, context, findings);
  if (search.verdict == Verdict::kRefuted) return search;
  if (search.verdict == Verdict::kSupported && claim.expect != Expect::kSupported) {
    search.verdict = Verdict::kInconclusive;
    search.reason +=
        " A higher --effort may find a proof, and expect = \"supported\" accepts the search alone.";
  }
  search.reason = proof.reason + ' ' + search.reason;
  return search;
}

/// Whether the statement reads a `prob` or a `mean`, and not only the variables.
bool is_sampled(const Problem& problem) { return problem.subject.uses >= only(problem.size()); }

Outcome by_its_method(const UserClaim& claim, const Context& context, Findings& findings) {
  const Problem& problem = *claim.problem;
  if (is_sampled(problem)) {
    return test_by_sampling(problem, context, kWork.at(context.effort),
                            claim.expect == Expect::kSupported);
  }
  if (problem.variables.empty()) return of_constants(problem, findings);
  hunt_on_equalities(problem, context, findings);
  return problem.is_scalar() ? of_scalars(claim, context, findings)
                             : by_search(problem, context, findings);
}

/// What a search has to show when the timeout strikes.
Outcome cut_short(const UserClaim& claim, const Findings& findings) {
  Outcome outcome{.reason = "It ran out of time", .tightness = findings.tightness};
  if (findings.met_hypotheses && findings.cases.fast > 0) {
    outcome.reason += fmt::format(", with no violation in {} cases", findings.cases.fast);
    if (claim.expect == Expect::kSupported) outcome.verdict = Verdict::kSupported;
  }
  outcome.reason += ". A longer --timeout or a lower --effort would settle it.";
  return outcome;
}

Outcome settle(const UserClaim& claim, const Context& context, Findings& findings) {
  const Problem& problem = *claim.problem;
  Outcome outcome{
      .reason = "It used up its budget of work. A higher --effort or smaller sizes may settle it."};
  try {
    const bool ended = fits_budget(kWork.at(context.effort),
                                   [&] { outcome = by_its_method(claim, context, findings); });
    if (ended && (is_sampled(problem) || problem.variables.empty())) return outcome;
    if (!ended && findings.is_refuted()) outcome = findings.refutation();
  } catch (const OutOfTime&) {
    outcome = findings.is_refuted() ? findings.refutation() : cut_short(claim, findings);
  } catch (const Unevaluable& why) {
    outcome.reason = fmt::format("It cannot be evaluated: {}.", why.what());
  }
  outcome.cases = findings.cases;
  if (outcome.verdict == Verdict::kProved || outcome.verdict == Verdict::kRefuted) return outcome;
  if (findings.rounding_artefacts > 0)
    outcome.figures.push_back(
        {"rounding_artefacts", static_cast<double>(findings.rounding_artefacts)});
  if (findings.undecided > 0)
    outcome.figures.push_back({"undecided", static_cast<double>(findings.undecided)});
  return outcome;
}

std::string statement_of(const ProblemText& text) {
  std::string statement = text.subject.text;
  const auto add = [&statement](std::string_view word, const std::vector<Source>& parts) {
    for (const Source& part : parts)
      statement += fmt::format("{} {}", &part == &parts.front() ? word : ",", part.text);
  };
  add("; for", text.ranges);
  add("; with", text.draws);
  add("; assuming", text.assumptions);
  add("; where", text.definitions);
  return statement;
}

/// A hash of the shape and the entries of each literal, those of `load` among them.
std::string numbers_key(const Problem& problem) {
  std::string key;
  const std::function<void(const Expr&)> add = [&](const Expr& expr) {
    std::ranges::for_each(expr.args, add);
    if (!expr.literal) return;
    std::string numbers = std::to_string(expr.literal->rows);
    for (const Rational& entry : expr.literal->entries) numbers += ' ' + entry.str();
    key += fmt::format(" {:x}", std::hash<std::string>()(numbers));
  };
  add(problem.subject);
  std::ranges::for_each(problem.assumptions, add);
  for (const Definition& definition : problem.definitions)
    std::ranges::for_each(definition.rules, add, &Definition::Rule::body);
  for (const auto* variables : {&problem.variables, &problem.draws}) {
    for (const Variable& variable : *variables) {
      std::ranges::for_each(variable.args, add);
      for (const auto* expr : {&variable.low.at, &variable.high.at, &variable.count}) {
        if (*expr) add(**expr);
      }
    }
  }
  return key;
}

/// The export has a timeout of its own.
void add_coq_theorem(const Problem& problem, const Theorem& theorem, const RunSettings& settings,
                     ClaimResult& result) {
  const Budget budget(settings.limits());
  CoqExport exported{.obstacle = "the export ran out of time"};
  try {
    exported = export_to_coq(problem, theorem,
                             {{"Claim", result.id},
                              {"Title", result.title},
                              {"Source", result.source},
                              {"Statement", result.statement}},
                             prover_work(settings.effort));
  } catch (const OutOfTime&) {
    // The obstacle says so.
  }
  result.not_exported = exported.obstacle;
  if (exported.obstacle.empty())
    result.theorems.push_back({"", kExportedTheorem, std::move(exported.source)});
}

}  // namespace

ClaimResult audit(const UserClaim& claim, const RunSettings& settings) {
  require_sound_arithmetic();
  const Budget budget(settings.limits());
  const Context context{settings.effort, Stream(settings.seed).fork(claim.id)};
  Findings findings(*claim.problem);
  const Outcome outcome = settle(claim, context, findings);
  ClaimResult result{.id = claim.id,
                     .title = claim.title,
                     .source = claim.source,
                     .statement = statement_of(claim.text),
                     .verdict = outcome.verdict,
                     .evidence = outcome.evidence,
                     .expect = claim.expect,
                     .ok = meets(outcome.verdict, claim.expect),
                     .reason = outcome.reason,
                     .cases = outcome.cases,
                     .figures = outcome.figures,
                     .witness = outcome.witness};
  if (outcome.tightness)
    result.figures.insert(result.figures.begin(), {"tightness", *outcome.tightness});
  // How near a search comes to a loose bound is luck, so only a sharp one is held to stay sharp.
  if (outcome.tightness > 0.95) result.gates = {{"tightness", 0.25}};
  if (is_undefined_at_witness(result) && claim.expect == Expect::kRefuted &&
      !claim.undefined_counts) {
    result.ok = false;
    result.reason += " That is no counterexample unless the claim has undefined = true.";
  }
  if (settings.export_proofs && result.verdict == Verdict::kProved)
    add_coq_theorem(*claim.problem, *findings.theorem, settings, result);
  return result;
}

std::string fingerprint(const UserClaim& claim) {
  std::string text =
      fmt::format("{}\n{}\n{}\n{}\n{} {}", claim.id, claim.title, claim.source,
                  statement_of(claim.text), word(claim.expect), claim.undefined_counts);
  // The numbers as they were read: a file may have changed since, and a pipe cannot be read again.
  if (!claim.problem->files.empty()) text += numbers_key(*claim.problem);
  return text;
}

bool is_undefined_at_witness(const ClaimResult& result) {
  return std::ranges::find(result.figures, "undefined", &Figure::name) != result.figures.end();
}

}  // namespace lemmata::language
