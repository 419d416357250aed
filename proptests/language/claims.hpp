#pragma once

#include <string>
#include <vector>

#include "lemmata/language/claims/audit.hpp"

namespace lemmata::test {

inline language::ProblemText typed_text(const std::string& statement,
                                        const std::vector<std::string>& ranges,
                                        const std::vector<std::string>& assumptions = {},
                                        const std::vector<std::string>& definitions = {},
                                        const std::vector<std::string>& draws = {}) {
  language::ProblemText all{.subject = {statement, "-e"}};
  for (const std::string& text : ranges) all.ranges.push_back({text, "--for"});
  for (const std::string& text : assumptions) all.assumptions.push_back({text, "--assume"});
  for (const std::string& text : definitions) all.definitions.push_back({text, "--let"});
  for (const std::string& text : draws) all.draws.push_back({text, "--draw"});
  return all;
}

/// Audits a statement as `lemmata audit -e` would.
inline ClaimResult audit_typed(const std::string& statement, const std::vector<std::string>& ranges,
                               const std::vector<std::string>& assumptions = {},
                               const std::vector<std::string>& definitions = {},
                               const RunSettings& settings = {},
                               const std::vector<std::string>& draws = {}) {
  language::UserClaim claim{.id = "claim"};
  claim.text = typed_text(statement, ranges, assumptions, definitions, draws);
  claim.problem = language::parse_problem(claim.text, true);
  return language::audit(claim, settings);
}

}  // namespace lemmata::test
