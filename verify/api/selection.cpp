#include "lemmata/api/selection.hpp"

#include <set>

#include <fmt/format.h>
#include <fnmatch.h>

#include "lemmata/inputs/bad_input.hpp"

namespace lemmata::api {

bool selects(const std::vector<std::string>& patterns, const std::string& id) {
  return patterns.empty() || std::ranges::any_of(patterns, [&id](const std::string& pattern) {
           return fnmatch(pattern.c_str(), id.c_str(), FNM_LEADING_DIR) == 0;
         });
}

std::vector<const Claim*> select(const std::vector<Claim>& claims,
                                 const std::vector<std::string>& patterns) {
  for (const std::string& pattern : patterns) {
    if (std::ranges::any_of(claims, [&](const Claim& c) { return selects({pattern}, c.id); }))
      continue;
    throw unknown("claim", pattern, ids_of(claims));
  }
  std::vector<const Claim*> selected;
  for (const Claim& claim : claims) {
    if (selects(patterns, claim.id)) selected.push_back(&claim);
  }
  return selected;
}

void require_distinct_ids(const std::vector<Claim>& claims) {
  if (claims.empty()) throw BadInput("catalogue() returns no claims.");
  std::set<std::string> ids;
  for (const Claim& claim : claims) {
    if (claim.id.empty()) throw BadInput(fmt::format("claim {} has no id.", ids.size() + 1));
    if (!ids.insert(claim.id).second) {
      throw BadInput(fmt::format("two claims have the id '{}'.", claim.id));
    }
  }
}

std::vector<std::string> ids_of(const std::vector<Claim>& claims) {
  std::vector<std::string> ids;
  ids.reserve(claims.size());
  for (const Claim& claim : claims) ids.push_back(claim.id);
  return ids;
}

}  // namespace lemmata::api
