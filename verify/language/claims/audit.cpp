#include "lemmata/language/claims/audit.hpp"

#include <fmt/format.h>

#include "lemmata/language/claims/methods.hpp"
#include "lemmata/language/claims/scalar_claim.hpp"
#include "lemmata/language/claims/witness_file.hpp"
#include "lemmata/language/coq/export.hpp"

namespace lemmata::language {
namespace {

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
void add_coq_theorem(const UserClaim& claim, const Theorem& theorem, const RunSettings& settings,
                     Outcome& outcome) {
  const Budget budget(settings.limits());
  CoqExport exported{.obstacle = "the export ran out of time"};
  try {
    exported = export_to_coq(*claim.problem, theorem,
                             {{"Claim", claim.id},
                              {"Title", claim.title},
                              {"Source", claim.source},
                              {"Statement", statement_of(claim.text)}},
                             prover_work(settings.effort));
  } catch (const OutOfTime&) {
    // The obstacle says so.
  }
  outcome.not_exported = exported.obstacle;
  if (exported.obstacle.empty())
    outcome.theorems.push_back({"", kExportedTheorem, std::move(exported.source)});
}

Outcome check_statement(const UserClaim& claim, const RunSettings& settings, Context context) {
  // The statement is its claim's only check, and takes the claim's own stream.
  context.stream = Stream(settings.seed).fork(claim.id);
  Findings findings(*claim.problem);
  Outcome outcome = settle(*claim.problem, claim.expect, context, findings);
  // How near a search comes to a loose bound is luck, so only a sharp one is held to stay sharp.
  if (outcome.tightness > 0.95) outcome.gates = {{"tightness", 0.25}};
  if (outcome.verdict == Verdict::kRefuted) outcome.witness_claim = witness_file(claim, outcome);
  if (is_undefined_at_witness(outcome) && claim.expect == Expect::kRefuted &&
      !claim.undefined_counts)
    outcome.objection = "That is no counterexample unless the claim has undefined = true.";
  if (context.export_proofs && outcome.verdict == Verdict::kProved)
    add_coq_theorem(claim, *findings.theorem, settings, outcome);
  return outcome;
}

/// A corrected form gets the verdict that it would get as a claim of its own.
Outcome check_twin(const Problem& twin, bool must_hold, const Context& context) {
  Findings findings(twin);
  Outcome outcome = settle(twin, must_hold ? Expect::kHolds : Expect::kRefuted, context, findings);
  if (!must_hold && is_undefined_at_witness(outcome)) {
    outcome.verdict = Verdict::kInconclusive;
    outcome.reason += " Only a point where it is false refutes a control.";
  }
  return outcome;
}

}  // namespace

void Annotations::apply_to(Claim& claim) const {
  if (paper) claim.paper = paper;
  if (basis) claim.basis = basis;
  if (!finding.empty()) claim.finding = finding;
  if (!gates.empty()) claim.gates = gates;
}

Claim claim_of(const UserClaim& claim, const RunSettings& settings) {
  const auto run = [claim, settings](const Context& context) {
    return check_statement(claim, settings, context);
  };
  Claim made{.id = claim.id,
             .title = claim.title,
             .source = claim.source,
             .basis = std::nullopt,
             .statement = statement_of(claim.text),
             .expect = claim.expect,
             .checks = {{.run = run}}};
  claim.annotations.apply_to(made);
  if (!claim.control) return made;
  const bool must_hold = made.control_expectation() == Expect::kHolds;
  const auto run_twin = [twin = claim.control_problem, must_hold](const Context& context) {
    return check_twin(*twin, must_hold, context);
  };
  made.control = {claim.control->text, {{.run = run_twin}}};
  return made;
}

ClaimResult audit(const UserClaim& claim, const RunSettings& settings) {
  return run_claim(claim_of(claim, settings), settings);
}

std::string fingerprint(const UserClaim& claim) {
  std::string text =
      fmt::format("{}\n{}\n{}\n{}\n{} {}\n{}\n{}", claim.id, claim.title, claim.source,
                  statement_of(claim.text), word(claim.expect), claim.undefined_counts,
                  claim.control ? claim.control->text : "", fingerprint(claim.annotations));
  // The numbers as they were read: a file may have changed since, and a pipe cannot be read again.
  for (const auto& problem : {claim.problem, claim.control_problem}) {
    if (problem && !problem->files.empty()) text += numbers_key(*problem);
  }
  return text;
}

std::string fingerprint(const Annotations& annotations) {
  const Paper paper = annotations.paper.value_or(Paper());
  std::string text =
      fmt::format("{}\n{}\n{}\n{}\n", paper.name, paper.citation,
                  annotations.basis ? word(*annotations.basis) : "", annotations.finding);
  for (const Gate& gate : annotations.gates)
    text += fmt::format("{} {} {}\n", gate.figure, gate.absolute, gate.relative);
  return text;
}

}  // namespace lemmata::language
