#include "lemmata/reports/digest.hpp"

#include <map>

#include <fmt/format.h>

#include "lemmata/reports/text.hpp"

namespace lemmata {
namespace {

bool is_finding(const ClaimResult& claim) {
  return claim.fault.empty() &&
         (claim.verdict == Verdict::kRefuted || claim.verdict == Verdict::kVacuous);
}

}  // namespace

Highlights highlights_of(const Results& results) {
  Highlights found;
  found.printed = std::ranges::count(results.claims, Basis::kPrinted, &ClaimResult::basis);
  const bool of_papers = std::ranges::any_of(results.claims, [](const ClaimResult& claim) {
    return claim.basis && claim.basis != Basis::kDerived;
  });
  for (const ClaimResult& claim : results.claims) {
    const bool as_stated = !of_papers || !claim.basis || claim.basis == Basis::kPrinted;
    if (is_finding(claim) && as_stated) {
      found.findings.push_back(&claim);
    } else if (!claim.ok) {
      found.failures.push_back(&claim);
    } else if (is_finding(claim)) {
      found.other_findings.push_back(&claim);
    }
  }
  return found;
}

std::string outcome_text(const ClaimResult& claim) {
  if (!claim.fault.empty()) return "Fault: " + claim.fault;
  if (is_finding(claim) && !claim.finding.empty()) return claim.finding;
  constexpr std::size_t kLongestWitness = 120;
  std::string witness;
  for (const WitnessValue& value : claim.witness)
    witness +=
        fmt::format("{}{} = {}", witness.empty() ? "" : ", ", value.name, witness_text(value));
  if (witness.empty() || witness.size() > kLongestWitness) return claim.reason;
  return fmt::format("{} Witness: {}.", claim.reason, witness);
}

std::vector<VerdictCount> verdict_counts(const Results& results) {
  std::map<std::string, std::size_t, std::less<>> tally{{"skipped", results.skipped.size()}};
  for (const ClaimResult& claim : results.claims) ++tally[verdict_text(claim)];
  std::vector<std::string> order(kWords<Verdict>.begin(), kWords<Verdict>.end());
  order.insert(order.end(), {std::string(kNotReproduced), "skipped"});
  std::vector<VerdictCount> counts;
  for (const std::string& verdict : order) {
    if (tally[verdict] > 0) counts.push_back({verdict, tally[verdict]});
  }
  return counts;
}

std::string_view status_text(const Results& results) {
  const ExitStatus status = exit_status(results);
  if (status == ExitStatus::kPassed) return results.claims.empty() ? "Nothing checked" : "Passed";
  return status == ExitStatus::kFailed ? "Failed" : "Unsettled";
}

std::string settings_summary(const Results& results) {
  return fmt::format(
      "Version {} · effort {} · seed {} · reference at {} bits{}", results.version,
      word(results.effort), results.seed, results.bits,
      results.shard ? fmt::format(" · shard {} of {}", results.shard->index, results.shard->count)
                    : "");
}

RegressionsById regressions_by_id(const Results& results) {
  RegressionsById reasons;
  for (const Regression& regression : results.regressions)
    reasons[regression.id].push_back(regression.reason);
  return reasons;
}

std::string_view family_of(std::string_view id) {
  const std::size_t slash = id.find('/');
  return slash == std::string_view::npos ? "" : id.substr(0, slash);
}

}  // namespace lemmata
