#pragma once

#include <vector>

#include "lemmata/engine/claim.hpp"

namespace lemmata {

/// Gives each claim the theorems of verify/proofs that speak of it. Each source stands alone, and
/// none is marked as checked: only a run of Coq does that.
void link_theorems(std::vector<Claim>& claims);

}  // namespace lemmata
