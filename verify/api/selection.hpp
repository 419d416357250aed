#pragma once

#include <string>
#include <vector>

#include "lemmata/engine/claim.hpp"

namespace lemmata::api {

/// Whether one of the globs matches the id or what stands above it, or there is no glob.
bool selects(const std::vector<std::string>& patterns, const std::string& id);

/// The claims whose ids match a glob, in catalogue order; all of them if there is no pattern. A
/// pattern that names `id` also selects `id/part`. One that selects nothing throws BadInput.
std::vector<const Claim*> select(const std::vector<Claim>& claims,
                                 const std::vector<std::string>& patterns);

/// Patterns, baselines and random streams all go by the id. Throws BadInput.
void require_distinct_ids(const std::vector<Claim>& claims);

std::vector<std::string> ids_of(const std::vector<Claim>& claims);

}  // namespace lemmata::api
