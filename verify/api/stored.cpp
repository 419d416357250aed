// The jobs on stored results.

#include <fmt/format.h>

#include "lemmata/api/jobs.hpp"
#include "lemmata/api/output.hpp"
#include "lemmata/api/version.hpp"
#include "lemmata/engine/run/replay.hpp"
#include "lemmata/language/claims/claim_file.hpp"
#include "lemmata/reports/json.hpp"
#include "lemmata/reports/shards.hpp"

namespace lemmata::api {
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
  return lemmata::replay(*claim, stored);
}

Results merged(const std::vector<std::string>& files) {
  if (files.empty()) throw BadInput("there are no results to report.");
  std::vector<StoredResults> parts;
  parts.reserve(files.size());
  for (const std::string& file : files) parts.push_back({file, stored_results(file)});
  try {
    return merge(std::move(parts));
  } catch (const BadResults& error) {
    throw BadInput(error.what());
  }
}

}  // namespace

Results report(const std::vector<std::string>& files, const Options& options,
               const std::vector<Claim>& claims) {
  Results results = merged(files);
  for (ClaimResult& stored : results.claims) {
    const auto own = std::ranges::find(claims, stored.id, &Claim::id);
    if (!stored.paper && own != claims.end() && own->source == stored.source)
      stored.paper = own->paper;
  }
  Output(options, kind_of(results), results.effort).publish(results);
  return results;
}

Results replay(const std::string& file, const std::string& id, const std::vector<Claim>& claims) {
  const Results results = stored_results(file);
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
      .paper = stored.paper,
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
  return {version(), results.seed, results.effort, results.bits, {again}};
}

}  // namespace lemmata::api
