#pragma once

#include <string>

#include "lemmata/language/claims/audit.hpp"

namespace lemmata::language {

/// The `let` that gives a variable its value at the witness.
std::string definition_of(const WitnessValue& value);

/// A claim file with no `for`, which states the claim at its witness and expects it to be refuted.
std::string witness_file(const UserClaim& claim, const Outcome& refutation);

}  // namespace lemmata::language
