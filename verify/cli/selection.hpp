#pragma once

#include <string>
#include <vector>

#include "lemmata/engine/claim.hpp"

namespace lemmata::cli {

/// The claims whose ids match a glob, in catalogue order; all of them if there is no pattern. A
/// pattern that names `id` also selects `id/part`. One that selects nothing throws BadInput.
std::vector<const Claim*> select(const std::vector<Claim>& claims,
                                 const std::vector<std::string>& patterns);

}  // namespace lemmata::cli
