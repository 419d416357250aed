#include "manual/stand_ins.hpp"

#include <array>
#include <cstdlib>
#include <optional>
#include <regex>
#include <span>

namespace lemmata::test {
namespace {

struct Rule {
  const char* pattern;  ///< A regular expression.
  const char* replacement;
};

/// For what would change the system, or is what runs the tests.
constexpr auto kSubstitutes = std::to_array<Rule>({
    {R"(^\./dev package$)", "cpack --config build/release/CPackConfig.cmake -B build/packages"},
    {R"(^(\w+=\S+ )*\./dev (\w+).*)", "./dev help | grep '^  $2 '"},
    {"^sudo apt install", "! command -v apt-get || apt-get install --simulate"},
    {".*sudo .*", "echo 'This command needs a stand-in.'; false"},
});

/// A slow command keeps its options, and does less of the same work.
constexpr auto kShortenings = std::to_array<Rule>({
    {"lemmata check( --|$)", "lemmata check 'coopts/*-lemmas'$1"},
    {R"(check 'cdcpg/(lcq-)?\*')", "check 'cdcpg/splitting-*'"},
    {R"(check 'coopts/\*')", "check 'coopts/*-lemmas'"},
    {"lemmata run .*(--help|iterations=0)", "$&"},
    {"lemmata run (lcq|bounded-network).*", "$& --set seeds=1 --set iterations=2"},
    {"lemmata run (chain|deep-chain|building).*", "$& --set seeds=1 --set episodes=3"},
});

/// What the first rule that matches makes of the line.
std::optional<std::string> rewritten(const std::string& line, std::span<const Rule> rules) {
  for (const Rule& rule : rules) {
    const std::regex pattern(rule.pattern);
    if (std::regex_search(line, pattern))
      return std::regex_replace(line, pattern, rule.replacement);
  }
  return std::nullopt;
}

}  // namespace

std::string stand_in(const std::string& line) {
  if (const auto substitute = rewritten(line, kSubstitutes)) return *substitute;
  if (std::getenv("LEMMATA_FULL_MANUAL") != nullptr) return line;
  return rewritten(line, kShortenings).value_or(line);
}

}  // namespace lemmata::test
