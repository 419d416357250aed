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
              .witness = weakest.witness};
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
  }
  return all;
}

}  // namespace lemmata
