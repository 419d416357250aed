#pragma once

#include <memory>
#include <string>

#include "lemmata/engine/run/runner.hpp"
#include "lemmata/language/syntax/problem.hpp"

namespace lemmata::language {

/// A claim in the language of docs/language.md.
struct UserClaim {
  std::string id;
  std::string title;
  std::string source;
  Expect expect = Expect::kHolds;
  bool undefined_counts = false;  ///< A point where it is undefined meets `expect = "refuted"`.
  ProblemText text;
  std::shared_ptr<const Problem> problem;  ///< The text, parsed.
};

/// The result depends only on the claim and the settings, unless the timeout strikes. A mistake
/// that only evaluation shows, such as shapes that do not fit, throws BadInput.
ClaimResult audit(const UserClaim& claim, const RunSettings& settings);

/// Text that changes if the claim does, or a file that it loads.
std::string fingerprint(const UserClaim& claim);

/// Whether the result is a refutation by a point where the statement is undefined.
bool is_undefined_at_witness(const ClaimResult& result);

}  // namespace lemmata::language
