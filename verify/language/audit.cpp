#include "lemmata/language/audit.hpp"

#include <fmt/format.h>

#include "lemmata/certify/self_test.hpp"
#include "lemmata/language/scalar_claim.hpp"
#include "lemmata/language/search/equalities.hpp"
#include "lemmata/language/search/hunt.hpp"
#include "lemmata/language/search/probability.hpp"

namespace lemmata::language {
namespace {

constexpr int kFirstLook = 200;
constexpr int kSecondLook = 2000;
constexpr double kProversShareOfTime = 0.9;
constexpr PerEffort<int> kCases = budget(16'000);
constexpr PerEffort<Work> kWork{5 * kBillion, 20 * kBillion, 200 * kBillion};

/// Exact arithmetic is slow on a long sum, which double intervals may well decide.
std::optional<Outcome> of_long_evaluation(const Problem& problem, const Findings& findings) {
  constexpr std::int64_t kManySteps = 10'000;
  Evaluator<Span> quick(problem, findings.check_time);
  const Judgement::Kind kind = screen(problem, quick, {});
  if (quick.steps <= kManySteps) return std::nullopt;
  if (kind == Judgement::Kind::kHolds)
    return Outcome{Verdict::kProved, Evidence::kInterval, "Certified arithmetic confirms it."};
  const auto& [expr, low, high] = quick.compared;
  if (expr != &problem.subject || Scalars<Span>::known(enclose(expr->op, low, high, low)) != false)
    return std::nullopt;
  const bool is_first = expr->args[0].where.begin < expr->args[1].where.begin;
  const Span& left = is_first ? low : high;
  const Span& right = is_first ? high : low;
  return Outcome{Verdict::kRefuted, Evidence::kInterval,
                 fmt::format("The statement is false: its sides are in [{}, {}] and [{}, {}].",
                             left.low, left.high, right.low, right.high)};
}

Outcome of_constants(const Problem& problem, Findings& findings) {
  if (std::optional<Outcome> outcome = of_long_evaluation(problem, findings)) return *outcome;
  const Judgement judgement = judge(problem, Assignment<Rational>(), findings.check_time);
  const Evidence evidence = judgement.exact ? Evidence::kExact : Evidence::kInterval;
  switch (judgement.kind) {
    case Judgement::Kind::kHolds:
      return {Verdict::kProved, evidence, "Certified arithmetic confirms it."};
    case Judgement::Kind::kOutside:
      return {Verdict::kVacuous, evidence, "An assumption is false."};
    case Judgement::Kind::kUndecided:
      return {Verdict::kInconclusive, evidence,
              fmt::format("Certified arithmetic cannot decide it: {}.", judgement.detail)};
    default:
      findings.consider(Assignment<Rational>());
      return findings.refutation();
  }
}

Outcome by_search(const Problem& problem, const Context& context, Findings& findings) {
  hunt(problem, context, kCases.at(context.effort), findings);
  if (findings.is_refuted()) return findings.refutation();
  if (!findings.met_hypotheses && !findings.doubt.empty())
    return {.reason = fmt::format("No generated case could be judged: {}.", findings.doubt)};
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
  if (!is_small_table(problem, findings)) hunt(problem, context, kFirstLook, findings);
  Outcome proof;
  const auto prove = [&] {
    if (!fits_budget(kWork.at(context.effort), findings.check_time,
                     [&] { proof = prove_scalar_claim(problem, context, findings); }))
      proof.reason = "The prover used up its budget.";
  };
  if (!findings.is_refuted() && !findings.fits_share_of_time(kProversShareOfTime, prove))
    proof.reason = "The prover ran out of time.";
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
  if (is_sampled(problem)) return test_by_sampling(problem, context, kWork.at(context.effort));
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

Outcome settle(const UserClaim& claim, const Context& context) {
  const Problem& problem = *claim.problem;
  Findings findings(problem, context);
  Outcome outcome{
      .reason = "It used up its budget of work. A higher --effort or smaller sizes may settle it."};
  try {
    const bool ended = fits_budget(kWork.at(context.effort), findings.check_time,
                                   [&] { outcome = by_its_method(claim, context, findings); });
    if (ended && (is_sampled(problem) || problem.variables.empty())) return outcome;
    if (!ended && findings.is_refuted()) outcome = findings.refutation();
  } catch (const OutOfTime&) {
    outcome = findings.is_refuted() ? findings.refutation() : cut_short(claim, findings);
  } catch (const Unevaluable& doubt) {
    outcome.reason = fmt::format("It cannot be evaluated: {}.", doubt.what());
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

}  // namespace

ClaimResult audit(const UserClaim& claim, const RunSettings& settings) {
  require_sound_arithmetic();
  const Precision precision(settings.bits);
  const Context context{settings.effort, Stream(settings.seed).fork(claim.id), settings.deadline()};
  const Outcome outcome = settle(claim, context);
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
