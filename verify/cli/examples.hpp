#pragma once

#include <string>
#include <vector>

#include "lemmata/engine/claim.hpp"

namespace lemmata::cli {

/// For the examples in the help, as shell words: the first claim's id, and a glob that selects it.
std::string example_id(const std::vector<Claim>& claims);
std::string example_pattern(const std::vector<Claim>& claims);

}  // namespace lemmata::cli
