#include "lemmata/reports/coverage.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace lemmata {

std::string coverage_text(const Coverage& coverage) {
  using Reach = Coverage::Reach;
  constexpr std::size_t kMostSizes = 4;
  std::string text = fmt::format("{} of {} cases met the hypotheses", coverage.met, coverage.tried);
  for (std::size_t i = 0; i < std::min(coverage.sizes.size(), kMostSizes); ++i) {
    const Reach& size = coverage.sizes[i];
    text += fmt::format("; {} in {}..{}", size.variable, size.least, size.greatest);
  }
  if (!coverage.scales.empty()) {
    text += fmt::format("; magnitudes {:.2g} to {:.2g}",
                        std::ranges::min(coverage.scales, {}, &Reach::least).least,
                        std::ranges::max(coverage.scales, {}, &Reach::greatest).greatest);
  }
  if (coverage.untested.empty()) return text + '.';
  return fmt::format("{}. Untested: {}.", text, fmt::join(coverage.untested, "; "));
}

}  // namespace lemmata
