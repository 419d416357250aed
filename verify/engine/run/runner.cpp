#include "lemmata/engine/run/runner.hpp"

#include <fmt/format.h>

#include "lemmata/certify/self_test.hpp"
#include "lemmata/engine/run/finding.hpp"
#include "lemmata/engine/run/ranks.hpp"
#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata {
namespace {

Outcome run_check(const Check& check, Context context) {
  context.stream = context.stream.fork(check.name);
  try {
    return check.run(context);
  } catch (const OutOfTime&) {
    return {.reason =
                "It ran out of time. A longer --timeout or a lower --effort would settle it."};
  } catch (const BadInput&) {
    throw;
  } catch (const std::exception& error) {
    return {.reason = "The check stopped with an error.", .fault = error.what()};
  }
}

std::vector<Outcome> run_checks(const std::vector<Check>& checks, const Context& context) {
  std::vector<Outcome> outcomes(checks.size());
  for_each_part(checks.size(), [&](std::size_t i) { outcomes[i] = run_check(checks[i], context); });
  return outcomes;
}

/// The outcome's figures, after those that have a fixed meaning.
std::vector<Figure> all_figures(const Outcome& outcome) {
  std::vector<Figure> figures;
  if (outcome.slope) {
    const Estimate& slope = outcome.slope->estimate;
    figures = {{"slope", slope.value}, {"slope_low", slope.low}, {"slope_high", slope.high}};
  }
  if (outcome.tightness) figures.push_back({"tightness", *outcome.tightness});
  figures.insert(figures.end(), outcome.figures.begin(), outcome.figures.end());
  return figures;
}

/// Marks what a named check found as its own.
void attribute(Outcome& outcome, const std::string& name) {
  if (name.empty()) return;
  outcome.figures = all_figures(outcome);
  for (Figure& figure : outcome.figures) figure.name = name + '.' + figure.name;
  for (Gate& gate : outcome.gates) gate.figure = name + '.' + gate.figure;
  for (Plot& plot : outcome.plots) plot.title = name + ": " + plot.title;
}

/// The first check that misses the control's expectation, or else the first check.
Outcome run_control(const Claim& claim, Context context) {
  context.stream = context.stream.fork("control");
  context.verdict_only = true;
  context.export_proofs = false;
  const std::vector<Outcome> outcomes = run_checks(claim.control.checks, context);
  if (outcomes.empty()) return {.reason = "The control has no check."};
  for (const Outcome& outcome : outcomes) {
    if (!meets(outcome.verdict, claim.control_expectation()) || !outcome.fault.empty())
      return outcome;
  }
  return conjoin(outcomes);
}

/// A check that cannot tell the claim from its twin shows nothing. A verdict against the
/// claim's expectation stands without the control, so that it fails the run.
void apply_control(const Claim& claim, const Outcome& control, ClaimResult& result) {
  result.control = {claim.control.statement, control.verdict, control.reason, control.witness};
  if (result.fault.empty()) result.fault = control.fault;
  if (meets(control.verdict, claim.control_expectation())) return;
  if (result.verdict == Verdict::kInconclusive || !meets(result.verdict, claim.expect)) return;
  result.witness_claim.clear();
  result.theorems = claim.theorems;
  result.not_exported.clear();
  result.verdict = Verdict::kInconclusive;
  result.witness.clear();
  result.reason = fmt::format(
      "The control was {} where the expectation is '{}', so the check has not shown that it can "
      "tell the two apart. {}",
      word(control.verdict), word(claim.control_expectation()), control.reason);
}

/// `all` has the reason of one of the checks.
std::string summary_reason(const Outcome& all, const std::vector<CheckResult>& checks) {
  if (checks.size() == 1 || !meets(all.verdict, Expect::kHolds)) return all.reason;
  const std::string& name = std::ranges::find(checks, all.reason, &CheckResult::reason)->name;
  return fmt::format("Each of the {} checks passes. From {}: {}", checks.size(),
                     name.empty() ? "one" : name, all.reason);
}

/// A gate that the claim states takes the place of the one that a check proposes.
std::vector<Gate> all_gates(std::vector<Gate> gates, const std::vector<Gate>& proposed) {
  for (const Gate& gate : proposed) {
    if (std::ranges::count(gates, gate.figure, &Gate::figure) == 0) gates.push_back(gate);
  }
  return gates;
}

/// A finding may quote the values of the witness, as well as the figures.
std::string finding_of(const Claim& claim, const ClaimResult& result) {
  std::vector<Figure> named;
  for (const WitnessValue& value : result.witness)
    named.push_back({value.name, witness_text(value)});
  named.insert(named.end(), result.figures.begin(), result.figures.end());
  return with_figures(claim.finding, named);
}

}  // namespace

ClaimResult run_claim(const Claim& claim, const RunSettings& settings) {
  require_sound_arithmetic();
  const Budget budget(settings.limits());
  const Context context{.effort = settings.effort,
                        .stream = Stream(settings.seed).fork(claim.id),
                        .export_proofs = settings.export_proofs};
  // A user's claim may go without a control. One that is stated, but has no check, fails.
  const bool has_control = !claim.control.statement.empty() || !claim.control.checks.empty();

  std::vector<Outcome> outcomes;
  Outcome control;
  for_each_part(has_control ? 2 : 1, [&](std::size_t part) {
    if (part == 0) outcomes = run_checks(claim.checks, context);
    if (part == 1) control = run_control(claim, context);
  });

  std::vector<CheckResult> checks;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const Check& check = claim.checks[i];
    checks.push_back({check.name, check.method, outcomes[i].verdict, outcomes[i].reason});
    attribute(outcomes[i], check.name);
  }
  const Outcome all = conjoin(outcomes);
  ClaimResult result{.id = claim.id,
                     .title = claim.title,
                     .source = claim.source,
                     .paper = claim.paper,
                     .basis = claim.basis,
                     .statement = claim.statement,
                     .hypotheses = claim.hypotheses,
                     .verdict = all.verdict,
                     .evidence = all.evidence,
                     .expect = claim.expect,
                     .reason = summary_reason(all, checks),
                     .fault = all.fault,
                     .cases = all.cases,
                     .coverage = all.coverage,
                     .tier_gap = all.tier_gap,
                     .ulps = all.ulps,
                     .figures = all_figures(all),
                     .gates = all_gates(claim.gates, all.gates),
                     .witness = all.witness,
                     .witness_claim = all.witness_claim,
                     .checks = checks,
                     .plots = all.plots,
                     .tables = all.tables,
                     .theorems = claim.theorems,
                     .not_exported = all.not_exported};
  result.theorems.insert(result.theorems.end(), all.theorems.begin(), all.theorems.end());
  // A lone check with no name and no method would only repeat the verdict and the reason.
  if (checks.size() == 1 && checks[0].name.empty() && checks[0].method.empty())
    result.checks.clear();
  if (!all.objection.empty()) result.reason += ' ' + all.objection;
  if (has_control) apply_control(claim, control, result);
  result.ok = meets(result.verdict, claim.expect) && result.fault.empty() && all.objection.empty();
  const bool is_finding =
      result.verdict == Verdict::kRefuted || result.verdict == Verdict::kVacuous;
  if (is_finding && all.objection.empty()) result.finding = finding_of(claim, result);
  return result;
}

}  // namespace lemmata
