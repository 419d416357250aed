#include "lemmata/engine/band.hpp"

#include <fmt/format.h>

namespace lemmata {

Verdict Band::judge(const Estimate& estimate) const {
  if (low <= estimate.low && estimate.high <= high) return Verdict::kSupported;
  if (estimate.high < low || high < estimate.low) return Verdict::kRefuted;
  return Verdict::kInconclusive;
}

double Band::slack(const Estimate& estimate) const {
  return std::min(estimate.low - low, high - estimate.high);
}

std::string Band::explain(std::string_view subject, const Estimate& estimate) const {
  const Verdict verdict = judge(estimate);
  const std::string grounds = fmt::format("{} is {:.4g}, and its interval [{:.4g}, {:.4g}]",
                                          subject, estimate.value, estimate.low, estimate.high);
  const std::string band = fmt::format("the predicted [{:.4g}, {:.4g}]", low, high);
  if (verdict == Verdict::kSupported) return fmt::format("{} lies inside {}.", grounds, band);
  if (verdict == Verdict::kRefuted) return fmt::format("{} lies outside {}.", grounds, band);
  return fmt::format("{} crosses an edge of {}. A higher --effort would narrow it.", grounds, band);
}

}  // namespace lemmata
