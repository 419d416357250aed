#include "lemmata/engine/check.hpp"

#include <array>

#include "lemmata/engine/run/ranks.hpp"

namespace lemmata {
namespace {

/// A sampled part makes a proof of the rest no proof, and a statistical part adds its error level.
auto weakness(const Outcome& outcome) {
  constexpr std::array kStrongestFirst{Verdict::kProved, Verdict::kSupported, Verdict::kVacuous,
                                       Verdict::kInconclusive, Verdict::kRefuted};
  const auto rank = std::ranges::find(kStrongestFirst, outcome.verdict) - kStrongestFirst.begin();
  // Of two refutations, the one on firmer evidence is the better one to show.
  const int direction = outcome.verdict == Verdict::kRefuted ? -1 : 1;
  return std::pair(rank, direction * static_cast<int>(outcome.evidence));
}

void widen(std::vector<Coverage::Reach>& all, const std::vector<Coverage::Reach>& more) {
  for (const Coverage::Reach& reach : more) {
    const auto known = std::ranges::find(all, reach.variable, &Coverage::Reach::variable);
    if (known == all.end()) {
      all.push_back(reach);
      continue;
    }
    known->least = std::min(known->least, reach.least);
    known->greatest = std::max(known->greatest, reach.greatest);
  }
}

void add_coverage(std::optional<Coverage>& all, const Coverage& part) {
  if (!all) all.emplace();
  all->tried += part.tried;
  all->met += part.met;
  widen(all->sizes, part.sizes);
  widen(all->scales, part.scales);
  for (const std::string& gap : part.untested) {
    if (std::ranges::count(all->untested, gap) == 0) all->untested.push_back(gap);
  }
}

}  // namespace

void Context::throw_if_out_of_time() const {
  if (can_stop_together()) check_time();
}

Outcome conjoin(const std::vector<Outcome>& parts) {
  if (parts.empty()) return {.reason = "There is nothing to check."};
  const Outcome& weakest = *std::ranges::max_element(parts, {}, weakness);
  Outcome all{.verdict = weakest.verdict,
              .evidence = weakest.evidence,
              .reason = weakest.reason,
              .witness = weakest.witness,
              .witness_claim = weakest.witness_claim,
              .not_exported = weakest.not_exported,
              .objection = weakest.objection};
  for (const Outcome& part : parts) {
    if (all.fault.empty()) all.fault = part.fault;
    all.cases.fast += part.cases.fast;
    all.cases.reference += part.cases.reference;
    all.tier_gap = std::max(all.tier_gap, part.tier_gap);
    all.ulps = std::max(all.ulps, part.ulps);
    all.tightness = std::max(all.tightness, part.tightness);
    if (part.slope && (!all.slope || part.slope->slack < all.slope->slack)) all.slope = part.slope;
    all.figures.insert(all.figures.end(), part.figures.begin(), part.figures.end());
    all.plots.insert(all.plots.end(), part.plots.begin(), part.plots.end());
    all.tables.insert(all.tables.end(), part.tables.begin(), part.tables.end());
    all.gates.insert(all.gates.end(), part.gates.begin(), part.gates.end());
    all.theorems.insert(all.theorems.end(), part.theorems.begin(), part.theorems.end());
    if (part.coverage) add_coverage(all.coverage, *part.coverage);
  }
  return all;
}

}  // namespace lemmata
