#pragma once

#include <string>
#include <vector>

#include "lemmata/engine/claim.hpp"

namespace lemmata::cli {

/// Whether one of the globs matches the id or what stands above it, or there is no glob.
bool selects(const std::vector<std::string>& patterns, const std::string& id);

/// The claims whose ids match a glob, in catalogue order; all of them if there is no pattern. A
/// pattern that names `id` also selects `id/part`. One that selects nothing throws BadInput.
std::vector<const Claim*> select(const std::vector<Claim>& claims,
                                 const std::vector<std::string>& patterns);

std::vector<std::string> ids_of(const std::vector<Claim>& claims);

/// For the examples in the help, as shell words: the first claim's id, and a glob that selects it.
std::string example_id(const std::vector<Claim>& claims);
std::string example_pattern(const std::vector<Claim>& claims);

}  // namespace lemmata::cli
