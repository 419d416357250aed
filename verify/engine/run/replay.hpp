#pragma once

#include <functional>
#include <vector>

#include "lemmata/engine/claim.hpp"
#include "lemmata/engine/trial.hpp"

namespace lemmata {

/// Evaluates the statement at a stored witness in each arithmetic, and tabulates its sides. The
/// verdict is `refuted` if intervals confirm the violation, and otherwise `inconclusive`.
///
/// A statement trusts the shapes of its inputs, so the witness must have those of a case that
/// `generate` can make. If not, or if a value is no double, it throws std::invalid_argument.
Outcome replay(const Statement& statement, const std::function<Case(Choices&)>& generate,
               const Witness& witness);

/// Replays a stored refutation on the check that found it. Throws std::invalid_argument if there is
/// no such check.
Outcome replay(const Claim& claim, const ClaimResult& stored);

}  // namespace lemmata
