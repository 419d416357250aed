#pragma once

#include <memory>
#include <string>

#include "lemmata/engine/run/runner.hpp"
#include "lemmata/language/syntax/problem.hpp"

namespace lemmata::language {

/// What a claim file may say of a claim, besides what is to be checked. The fields are Claim's.
struct Annotations {
  std::optional<Paper> paper;
  std::optional<Basis> basis;
  std::string finding;
  std::vector<Gate> gates;

  /// Sets those that are given.
  void apply_to(Claim& claim) const;
};

/// A claim in the language of docs/language.md.
struct UserClaim {
  std::string id;
  std::string title;
  std::string source;
  Expect expect = Expect::kHolds;
  bool undefined_counts = false;  ///< A point where it is undefined meets `expect = "refuted"`.
  ProblemText text;
  std::shared_ptr<const Problem> problem;  ///< The text, parsed.
  std::optional<Source> control;           ///< A twin's statement, with the rest of `text`.
  std::shared_ptr<const Problem> control_problem;
  Annotations annotations;
};

/// Its one check throws BadInput at a mistake that only evaluation shows. It is to be run with the
/// same settings.
Claim claim_of(const UserClaim& claim, const RunSettings& settings);

/// run_claim of claim_of.
ClaimResult audit(const UserClaim& claim, const RunSettings& settings);

/// Text that changes if the claim does, or a file that it loads.
std::string fingerprint(const UserClaim& claim);
std::string fingerprint(const Annotations& annotations);

/// Whether a ClaimResult or an Outcome is a refutation by a point where the statement is undefined.
template <class Found>
bool is_undefined_at_witness(const Found& found) {
  return std::ranges::count(found.figures, "undefined", &Figure::name) > 0;
}

}  // namespace lemmata::language
