#pragma once

#include <vector>

#include "lemmata/engine/claim.hpp"

namespace lemmata {

/// Every built-in claim, paper by paper.
std::vector<Claim> catalogue();

}  // namespace lemmata
