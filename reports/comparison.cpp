#include "lemmata/reports/comparison.hpp"

#include <cmath>
#include <unordered_map>

#include <fmt/format.h>

#include "lemmata/reports/gates.hpp"
#include "lemmata/reports/json.hpp"
#include "lemmata/reports/kind.hpp"
#include "lemmata/reports/rate_gate.hpp"
#include "lemmata/reports/shards.hpp"
#include "lemmata/reports/text.hpp"
#include "lemmata/reports/wording.hpp"

namespace lemmata {
namespace {

/// A tier gap is a maximum over random cases, so another seed moves it by a factor, and at the
/// level of rounding by any factor. A float in place of a double moves it by 10⁸.
constexpr double kTierDrift = 1000;
constexpr double kRoundingGap = 1e-15;

bool holds(const ClaimResult& claim) { return meets(claim.verdict, Expect::kHolds); }

/// Given that the verdicts differ.
bool is_weaker(const ClaimResult& old, const ClaimResult& now, bool same_seed) {
  const bool mended = !old.ok && now.ok && old.expect == now.expect;
  if (mended) return false;
  if (old.verdict == Verdict::kProved) return true;
  // A rate is left open so that noise may make it inconclusive, and does not depend on the seed.
  if (is_measured_rate(now) && now.verdict == Verdict::kRefuted &&
      (old.verdict == Verdict::kSupported || now.expect != Expect::kRefuted))
    return true;
  // What is open may well be settled one way by one seed, and not by the next.
  if (old.expect == Expect::kOpen && now.expect == Expect::kOpen && !same_seed) return false;
  if (old.verdict == Verdict::kSupported) return now.verdict != Verdict::kProved;
  if (old.verdict == Verdict::kInconclusive) return !now.ok && !holds(now);
  const bool was_finding = word(old.expect) == word(old.verdict);
  return was_finding || !holds(now);
}

/// The old figures, without those that are just what a baseline would keep of the new ones.
std::vector<Figure> without_roundings(std::vector<Figure> old, const ClaimResult& now) {
  const std::vector<Figure> kept = gated_figures(now);
  std::erase_if(old, [&kept](const Figure& figure) {
    const Figure* same = find_figure(kept, figure.name);
    return same != nullptr && same->value == figure.value;
  });
  return old;
}

/// One sentence on the figures that read differently, if any do.
void note_figures(const std::string& id, const std::vector<Figure>& old,
                  const std::vector<Figure>& now, Comparison& found) {
  constexpr std::size_t kMostShown = 8;
  std::vector<std::string> moves;
  for (const Figure& figure : old) {
    const Figure* other = find_figure(now, figure.name);
    const std::string before = figure_text(figure);
    const std::string after = other != nullptr ? figure_text(*other) : "nothing";
    if (before != after) moves.push_back(fmt::format("{} {} → {}", figure.name, before, after));
  }
  if (moves.empty()) return;
  if (const std::size_t total = moves.size(); total > kMostShown) {
    moves.resize(kMostShown - 1);
    moves.push_back(fmt::format("and {} more", total - moves.size()));
  }
  found.changes.push_back({id, fmt::format("Figures: {}.", fmt::join(moves, "; "))});
}

void compare_verdicts(const ClaimResult& old, const ClaimResult& now, bool same_seed,
                      Comparison& found) {
  // Noise alone can leave a rate undecided. Its gates tell whether it has changed.
  const bool by_noise = are_measured_rates(old, now) && now.verdict == Verdict::kInconclusive &&
                        old.verdict != now.verdict;
  const bool weaker = old.verdict != now.verdict && !by_noise && is_weaker(old, now, same_seed);
  if (old.verdict != now.verdict) {
    (weaker ? found.regressions : found.changes)
        .push_back({now.id, fmt::format("It was {}, and is now {}.", verdict_text(old),
                                        verdict_text(now))});
  } else if (old.evidence != now.evidence) {
    found.changes.push_back({now.id, fmt::format("The evidence was {}, and is now {}.",
                                                 word(old.evidence), word(now.evidence))});
  }
  if (old.fault.empty() && !now.fault.empty()) {
    found.regressions.push_back({now.id, "It has a fault: " + now.fault});
  } else if (old.ok && !now.ok && !weaker && !by_noise) {
    found.regressions.push_back({now.id, "It no longer meets its expectation."});
  }
  if (old.expect != now.expect) {
    found.changes.push_back({now.id, fmt::format("The expectation was '{}', and is now '{}'.",
                                                 word(old.expect), word(now.expect))});
  }
}

void compare_tiers(const ClaimResult& old, const ClaimResult& now, Comparison& found) {
  if (!old.tier_gap || !std::isfinite(*old.tier_gap)) return;
  if (!now.tier_gap) {
    // A search that ends at a witness may not come to compare the tiers.
    if (holds(now) && now.verdict == old.verdict)
      found.regressions.push_back({now.id, "The tiers are no longer compared."});
  } else if (!(*now.tier_gap <= kTierDrift * std::max(*old.tier_gap, kRoundingGap))) {
    found.regressions.push_back(
        {now.id, fmt::format("The tiers drifted apart: their gap was {:.2g}, and is now {:.2g}.",
                             *old.tier_gap, *now.tier_gap)});
  }
}

/// A verdict rests on the claim's checks and its control, so none of them may go.
void compare_checks(const ClaimResult& old, const ClaimResult& now, Comparison& found) {
  if (old.control && !now.control) {
    found.regressions.push_back(
        {now.id, fmt::format("Its control, “{:.400}”, has vanished.", old.control->statement)});
  }
  for (const CheckResult& check : old.checks) {
    const auto is_same = [&](const CheckResult& other) {
      return valid_utf8(other.name) == valid_utf8(check.name);
    };
    if (!check.name.empty() && std::ranges::none_of(now.checks, is_same))
      found.regressions.push_back(
          {now.id, fmt::format("Its check '{}' has vanished.", check.name)});
  }
}

void compare_claims(const ClaimResult& old, const ClaimResult& now, bool same_seed,
                    Comparison& found) {
  const std::size_t before = found.regressions.size();
  ++found.compared;
  std::ranges::move(reworded(old, now), std::back_inserter(found.regressions));
  compare_verdicts(old, now, same_seed, found);
  compare_checks(old, now, found);
  compare_tiers(old, now, found);
  // A better verdict may come by another route, with other figures.
  if (old.verdict == now.verdict || found.regressions.size() > before || is_measured_rate(old) ||
      are_measured_rates(old, now)) {
    for (std::string& breach : gate_breaches(old, now))
      found.regressions.push_back({now.id, std::move(breach)});
  }
  if (found.regressions.size() == before)
    note_figures(now.id, without_roundings(old.figures, now), now.figures, found);
}

void compare_claim_lists(const Results& baseline, const Results& now, const Selector& selects,
                         Comparison& found) {
  // Null for one that was skipped. What is left at the end has vanished.
  std::unordered_map<std::string, const ClaimResult*> unmatched;
  for (const ClaimResult& claim : baseline.claims) unmatched[claim.id] = &claim;
  for (const SkippedClaim& claim : baseline.skipped) unmatched[claim.id] = nullptr;

  for (const ClaimResult& claim : now.claims) {
    const auto old = unmatched.extract(valid_utf8(claim.id));
    if (old && old.mapped() != nullptr) {
      compare_claims(*old.mapped(), claim, baseline.seed == now.seed, found);
    } else {
      found.changes.push_back(
          {claim.id,
           fmt::format("It {}, and is {}.", old ? "was skipped" : "is new", verdict_text(claim))});
    }
  }
  for (const SkippedClaim& claim : now.skipped) {
    const auto old = unmatched.extract(valid_utf8(claim.id));
    if (!old) found.changes.push_back({claim.id, "It is new, and is skipped."});
    if (!old || old.mapped() == nullptr) continue;
    found.regressions.push_back(
        {claim.id, fmt::format("It was {}, and is now skipped.", verdict_text(*old.mapped()))});
  }

  found.absent = unmatched.size();
  const Shard shard = now.shard.value_or(Shard{});
  const JobFinder jobs(shard.selection);
  const auto miss = [&](const std::string& id, const std::string& was) {
    if (!unmatched.contains(id) || (selects && !selects(id))) return;
    // A claim that no job has any more falls to the first shard.
    if (shard_of(jobs.find(id).value_or(0), shard.count) != shard.index) return;
    found.regressions.push_back({id, fmt::format("It was {}, and has vanished.", was)});
  };
  for (const ClaimResult& claim : baseline.claims) miss(claim.id, verdict_text(claim));
  for (const SkippedClaim& claim : baseline.skipped) miss(claim.id, "skipped");
}

void note_settings(const Results& baseline, const Results& now, Comparison& found) {
  const auto note = [&found](std::string_view name, const auto& before, const auto& after) {
    if (before != after)
      found.changes.push_back(
          {"", fmt::format("The {} was {}, and is now {}.", name, before, after)});
  };
  note("version", baseline.version, now.version);
  note("seed", baseline.seed, now.seed);
  note("number of bits", baseline.bits, now.bits);
  if (!now.scenario) return;
  note("scenario", baseline.scenario->name, now.scenario->name);
  note("tier", baseline.scenario->tier, now.scenario->tier);
  const auto& old = baseline.scenario->settings;
  const std::unordered_map<std::string, std::string> values(old.begin(), old.end());
  for (const auto& [key, value] : now.scenario->settings) {
    if (values.contains(key)) note("setting " + key, values.at(key), value);
  }
}

}  // namespace

void require_same_effort(const Results& baseline, const Results& now) {
  if (baseline.effort == now.effort) return;
  throw BadResults(
      fmt::format("the baseline's effort is {}, and cannot be compared with the effort {}.",
                  word(baseline.effort), word(now.effort)));
}

Comparison compare(const Results& baseline, const Results& now, const Selector& selects) {
  require_same_effort(baseline, now);
  if (kind_of(baseline) != kind_of(now)) {
    throw BadResults(fmt::format("the baseline holds {}, and cannot be compared with {}.",
                                 word(kind_of(baseline)), word(kind_of(now))));
  }
  Comparison found;
  note_settings(baseline, now, found);
  compare_claim_lists(baseline, now, selects, found);
  if (kind_of(now) == Kind::kRange) {
    found.regressions = reworded_range(baseline, now);
    std::ranges::move(moved_enclosures(baseline, now), std::back_inserter(found.regressions));
  }
  note_figures("", baseline.figures, now.figures, found);
  return found;
}

Results as_baseline(const Results& results) {
  Results baseline = results;
  baseline.regressions.clear();
  baseline.seconds.clear();
  for (ClaimResult& claim : baseline.claims) {
    if (claim.tier_gap) claim.tier_gap = rounded(*claim.tier_gap, 1);
    if (claim.control) claim.control = {claim.control->statement, claim.control->verdict};
    std::erase_if(claim.checks, [](const CheckResult& check) { return check.name.empty(); });
    for (CheckResult& check : claim.checks) check = {.name = check.name, .verdict = check.verdict};
    claim = {.id = claim.id,
             .title = claim.title,
             .source = claim.source,
             .basis = claim.basis,
             .statement = claim.statement,
             .hypotheses = claim.hypotheses,
             .verdict = claim.verdict,
             .evidence = claim.evidence,
             .expect = claim.expect,
             .ok = claim.ok,
             .fault = claim.fault,
             .cases = claim.cases,
             .tier_gap = claim.tier_gap,
             .figures = gated_figures(claim),
             .gates = claim.gates,
             .witness = claim.witness,
             .witness_claim = claim.witness_claim,
             .control = claim.control,
             .checks = claim.checks,
             .command = claim.command};
  }
  return baseline;
}

}  // namespace lemmata
