#include "manual/stand_ins.hpp"

#include <array>
#include <cstdlib>
#include <regex>

#include "support/program.hpp"

namespace lemmata::test {
namespace {

struct Shortening {
  const char* slow;  ///< A regular expression.
  const char* quick;
};

/// The first that matches is taken. A command keeps its options, and does less of the same work.
constexpr auto kShortenings = std::to_array<Shortening>({
    {"lemmata check( --|$)", "lemmata check 'coopts/*-lemmas'$1"},
    {R"(check 'cdcpg/(lcq-)?\*')", "check 'cdcpg/splitting-*'"},
    {R"(check 'coopts/\*')", "check 'coopts/*-lemmas'"},
    {"lemmata run .*(--help|iterations=0)", "$&"},
    {"lemmata run (lcq|bounded-network).*", "$& --set seeds=1 --set iterations=2"},
    {"lemmata run (chain|deep-chain|building).*", "$& --set seeds=1 --set episodes=3"},
});

}  // namespace

std::string stand_in(const std::string& line) {
  // These are what runs the tests. The job must at least exist.
  if (const std::string dev = "./dev "; line.starts_with(dev)) {
    const std::string job = line.substr(dev.size(), line.find(' ', dev.size()) - dev.size());
    return "'" + source_path("dev").string() + "' help | grep '^  " + job + " '";
  }
  if (std::getenv("LEMMATA_FULL_MANUAL") != nullptr) return line;
  for (const Shortening& shortening : kShortenings) {
    const std::regex slow(shortening.slow);
    if (std::regex_search(line, slow)) {
      return std::regex_replace(line, slow, shortening.quick);
    }
  }
  return line;
}

}  // namespace lemmata::test
