#include "lemmata/cli/selection.hpp"

#include <fnmatch.h>

#include "lemmata/cli/shell_word.hpp"
#include "lemmata/inputs/bad_input.hpp"

namespace lemmata::cli {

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

std::vector<std::string> ids_of(const std::vector<Claim>& claims) {
  std::vector<std::string> ids;
  ids.reserve(claims.size());
  for (const Claim& claim : claims) ids.push_back(claim.id);
  return ids;
}

std::string example_id(const std::vector<Claim>& claims) { return shell_word(claims.at(0).id); }

std::string example_pattern(const std::vector<Claim>& claims) {
  const std::string& id = claims.at(0).id;
  const std::size_t slash = id.find('/');
  return shell_word((slash == std::string::npos ? id : id.substr(0, slash + 1)) + '*');
}

}  // namespace lemmata::cli
