#include "lemmata/cli/selection.hpp"

#include <fnmatch.h>

#include "lemmata/cli/shell_word.hpp"
#include "lemmata/inputs/bad_input.hpp"

namespace lemmata::cli {
namespace {

bool matches(const std::string& pattern, const Claim& claim) {
  return fnmatch(pattern.c_str(), claim.id.c_str(), FNM_LEADING_DIR) == 0;
}

}  // namespace

std::vector<const Claim*> select(const std::vector<Claim>& claims,
                                 const std::vector<std::string>& patterns) {
  for (const std::string& pattern : patterns) {
    if (std::ranges::any_of(claims, [&](const Claim& c) { return matches(pattern, c); })) continue;
    std::vector<std::string> ids;
    ids.reserve(claims.size());
    for (const Claim& claim : claims) ids.push_back(claim.id);
    throw unknown("claim", pattern, ids);
  }
  std::vector<const Claim*> selected;
  for (const Claim& claim : claims) {
    const auto selects = [&claim](const std::string& pattern) { return matches(pattern, claim); };
    if (patterns.empty() || std::ranges::any_of(patterns, selects)) selected.push_back(&claim);
  }
  return selected;
}

std::string example_id(const std::vector<Claim>& claims) { return shell_word(claims.at(0).id); }

std::string example_pattern(const std::vector<Claim>& claims) {
  const std::string& id = claims.at(0).id;
  const std::size_t slash = id.find('/');
  return shell_word((slash == std::string::npos ? id : id.substr(0, slash + 1)) + '*');
}

}  // namespace lemmata::cli
