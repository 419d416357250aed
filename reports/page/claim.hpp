#pragma once

#include <string>
#include <vector>

#include "lemmata/reports/results.hpp"

namespace lemmata::page {

/// A row that opens to everything known of the claim.
std::string claim_html(const ClaimResult& claim, const std::string& anchor,
                       const std::vector<std::string>& regressions, bool open);

}  // namespace lemmata::page
