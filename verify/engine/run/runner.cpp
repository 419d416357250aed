#include "lemmata/engine/run/runner.hpp"

#include <fmt/format.h>

#include "lemmata/certify/self_test.hpp"
#include "lemmata/engine/run/finding.hpp"
#include "lemmata/engine/run/ranks.hpp"

namespace lemmata {
namespace {

Outcome run_check(const Check& check, Context context) {
  context.stream = context.stream.fork(check.name);
  try {
    return check.run(context);
  } catch (const OutOfTime&) {
    return {.reason =
                "It ran out of time. A longer --timeout or a lower --effort would settle it."};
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
  for (Plot& plot : outcome.plots) plot.title = name + ": " + plot.title;
}

/// The first check that misses the control's expectation, or else the first check.
Outcome run_control(const Claim& claim, Context context) {
  context.stream = context.stream.fork("control");
  context.verdict_only = true;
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

}  // namespace

ClaimResult run_claim(const Claim& claim, const RunSettings& settings) {
  require_sound_arithmetic();
  const Budget budget(settings.limits());
  const Context context{settings.effort, Stream(settings.seed).fork(claim.id)};

  std::vector<Outcome> outcomes;
  Outcome control;
  for_each_part(2, [&](std::size_t part) {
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
                     .basis = claim.basis,
                     .statement = claim.statement,
                     .hypotheses = claim.hypotheses,
                     .verdict = all.verdict,
                     .evidence = all.evidence,
                     .expect = claim.expect,
                     .reason = summary_reason(all, checks),
                     .fault = all.fault,
                     .cases = all.cases,
                     .tier_gap = all.tier_gap,
                     .ulps = all.ulps,
                     .figures = all_figures(all),
                     .gates = claim.gates,
                     .witness = all.witness,
                     .checks = checks,
                     .plots = all.plots,
                     .tables = all.tables,
                     .theorems = claim.theorems};
  // A user's claim may go without a control. One that is stated, but has no check, fails.
  if (!claim.control.statement.empty() || !claim.control.checks.empty()) {
    apply_control(claim, control, result);
  }
  result.ok = meets(result.verdict, claim.expect) && result.fault.empty();
  if (result.verdict == Verdict::kRefuted || result.verdict == Verdict::kVacuous) {
    result.finding = with_figures(claim.finding, result.figures);
  }
  return result;
}

}  // namespace lemmata
