#include "lemmata/language/claims/audit.hpp"

#include <fmt/format.h>

#include "lemmata/certify/self_test.hpp"
#include "lemmata/language/claims/methods.hpp"
#include "lemmata/language/claims/scalar_claim.hpp"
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
  const Outcome outcome = settle(*claim.problem, claim.expect, context, findings);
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
