#pragma once

#include <string>
#include <vector>

#include "lemmata/engine/check.hpp"

namespace lemmata {

/// A claim's twin, which shows that its checks can tell true from false. For a claim expected to
/// hold it is the nearest false statement, and each of its checks must refute it. For one expected
/// to be refuted or vacuous it is the corrected form, and must hold.
struct Control {
  std::string statement;
  std::vector<Check> checks;
};

/// A statement and the checks that must all pass for it to hold. docs/claims.md shows how to write
/// one.
struct Claim {
  std::string id;
  std::string title;
  std::string source;
  std::optional<Paper> paper;
  std::optional<Basis> basis = Basis::kDerived;
  std::string statement;
  std::string hypotheses;
  Expect expect = Expect::kHolds;
  Effort least_effort = Effort::kQuick;  ///< Below it the claim is skipped.
  std::vector<Check> checks;
  Control control;
  /// For a claim expected to be refuted or vacuous: what that comes to, in one plain sentence.
  /// `{NAME}` stands for the figure of that name.
  std::string finding;
  std::vector<Gate> gates;  ///< Wide enough that another seed or processor stays inside.
  std::vector<CoqTheorem> theorems;

  [[nodiscard]] Expect control_expectation() const {
    const bool is_finding = expect == Expect::kRefuted || expect == Expect::kVacuous;
    return is_finding ? Expect::kHolds : Expect::kRefuted;
  }
};

}  // namespace lemmata
