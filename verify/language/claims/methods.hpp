#pragma once

#include "lemmata/engine/check.hpp"
#include "lemmata/language/claims/search/findings.hpp"

namespace lemmata::language {

/// Proves, refutes or tests a typed statement, by the methods that suit its kind. A search alone
/// supports a scalar statement only if `expect` is kSupported. The theorem behind `proved` is left
/// in `findings`. A mistake that only evaluation shows throws BadInput.
Outcome settle(const Problem& problem, Expect expect, const Context& context, Findings& findings);

}  // namespace lemmata::language
