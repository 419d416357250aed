#include "lemmata/cli/examples.hpp"

#include "lemmata/api/shell_word.hpp"

namespace lemmata::cli {

std::string example_id(const std::vector<Claim>& claims) {
  return api::shell_word(claims.at(0).id);
}

std::string example_pattern(const std::vector<Claim>& claims) {
  const std::string& id = claims.at(0).id;
  const std::size_t slash = id.find('/');
  return api::shell_word((slash == std::string::npos ? id : id.substr(0, slash + 1)) + '*');
}

}  // namespace lemmata::cli
