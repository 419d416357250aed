#include "lemmata/engine/run/replay.hpp"

#include <memory>

#include <fmt/format.h>

#include "lemmata/cli/commands.hpp"
#include "lemmata/cli/common_options.hpp"
#include "lemmata/cli/version.hpp"
#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/language/claims/claim_file.hpp"
#include "lemmata/reports/json.hpp"
#include "lemmata/reports/safe_text.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::cli {
namespace {

const ClaimResult& stored_claim(const Results& results, const std::string& id) {
  const auto found = std::ranges::find(results.claims, id, &ClaimResult::id);
  if (found != results.claims.end()) return *found;
  std::vector<std::string> ids(results.claims.size());
  std::ranges::transform(results.claims, ids.begin(), &ClaimResult::id);
  throw unknown("claim", id, ids);
}

Outcome evaluate_again(const std::vector<Claim>& claims, const ClaimResult& stored,
                       const RunSettings& settings) {
  if (!stored.witness_claim.empty()) {
    const ClaimResult again = language::replay(stored, settings);
    return {.verdict = again.verdict,
            .evidence = again.evidence,
            .reason = again.reason,
            .cases = again.cases};
  }
  if (stored.verdict != Verdict::kRefuted || stored.evidence == Evidence::kStatistical) {
    throw BadInput(fmt::format("it is {} on {} evidence, and has no witness. To check it again: {}",
                               word(stored.verdict), word(stored.evidence), stored.command));
  }
  const auto claim = std::ranges::find(claims, stored.id, &Claim::id);
  if (claim == claims.end()) throw BadInput("this program has no claim of that id.");
  const Precision precision(settings.bits);
  return replay(*claim, stored);
}

ExitStatus replay_stored(const std::vector<Claim>& claims, const std::string& file,
                         const std::string& id, bool json) {
  const Results results = read_results(file);
  const ClaimResult& stored = stored_claim(results, id);
  Outcome outcome;
  try {
    outcome = evaluate_again(
        claims, stored,
        {results.effort, results.seed, std::clamp(results.bits, kLeastBits, kMostBits)});
  } catch (const std::exception& error) {
    throw BadInput(fmt::format("{}: cannot replay '{}': {}", file, id, error.what()));
  }
  const bool reproduced = outcome.verdict == Verdict::kRefuted;
  const ClaimResult again{
      .id = id,
      .title = stored.title,
      .source = stored.source,
      .basis = stored.basis,
      .statement = stored.statement,
      .verdict = reproduced ? Verdict::kRefuted : Verdict::kInconclusive,
      .evidence = outcome.evidence,
      .expect = Expect::kRefuted,
      .ok = reproduced,
      .reason = reproduced ? outcome.reason : "The witness is not reproduced. " + outcome.reason,
      .cases = outcome.cases,
      .witness = stored.witness,
      .tables = outcome.tables,
      .command = stored.command};
  if (json) {
    fmt::print("{}", to_json({version(), results.seed, results.effort, results.bits, {again}}));
  } else {
    std::string text = stored.statement + '\n' + claim_summary(again);
    for (const ReportTable& table : again.tables) text += table_text(table);
    fmt::print("{}", printable(text));
  }
  return reproduced ? ExitStatus::kPassed : ExitStatus::kFailed;
}

}  // namespace

Command replay_command(const std::vector<Claim>& claims) {
  const auto json = std::make_shared<bool>(false);
  return {.name = "replay",
          .summary = "Run a stored witness again, and show each side of the statement.",
          .examples = {"lemmata audit -e 'x^2 <= x' --for 'x in [0, 2]' --expect refuted --out out",
                       "lemmata replay out/results.json claim"},
          .operands = {"RESULTS.json ID", "A results file, and a refuted claim in it.", 2, 2},
          .options = {{"--json", "", "Print the results document, and nothing else",
                       [json](const std::string& /*none*/) { *json = true; }}},
          .run = [&claims, json](const std::vector<std::string>& operands) {
            return replay_stored(claims, operands[0], operands[1], *json);
          }};
}

}  // namespace lemmata::cli
