#include <fstream>
#include <sstream>

#include <gtest/gtest.h>

#include "language/claims.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream >> std::ws, part, separator);) parts.push_back(part);
  return parts;
}

TEST(Language, EachKindOfClaimGetsItsVerdict) {
  std::ifstream file(source_path("proptests/language/cases/kinds.txt"));
  int count = 0;
  for (std::string line; std::getline(file, line);) {
    if (line.empty() || line[0] == '#') continue;
    std::vector<std::string> fields = split(line, '|');
    fields.resize(6);
    const ClaimResult result = audit_typed(fields[1], split(fields[2], ';'), split(fields[3], ';'),
                                           split(fields[4], ';'), {}, split(fields[5], ';'));
    const std::string verdict(language::is_undefined_at_witness(result) ? "undefined"
                                                                        : word(result.verdict));
    EXPECT_EQ(verdict + ' ', fields[0]) << line << '\n' << result.reason;
    ++count;
  }
  EXPECT_GT(count, 100);
}

}  // namespace
}  // namespace lemmata::test
