#pragma once

#include <string>
#include <vector>

#include "lemmata/language/audit.hpp"

namespace lemmata::test {

/// Audits a statement as `lemmata audit -e` would.
inline ClaimResult audit_typed(const std::string& statement, const std::vector<std::string>& ranges,
                               const std::vector<std::string>& assumptions = {},
                               const std::vector<std::string>& definitions = {},
                               const RunSettings& settings = {},
                               const std::vector<std::string>& draws = {}) {
  language::UserClaim claim{.id = "claim"};
  claim.text.subject = {statement, "-e"};
  for (const std::string& text : ranges) claim.text.ranges.push_back({text, "--for"});
  for (const std::string& text : assumptions) claim.text.assumptions.push_back({text, "--assume"});
  for (const std::string& text : definitions) claim.text.definitions.push_back({text, "--let"});
  for (const std::string& text : draws) claim.text.draws.push_back({text, "--draw"});
  claim.problem = language::parse_problem(claim.text, true);
  return language::audit(claim, settings);
}

}  // namespace lemmata::test
