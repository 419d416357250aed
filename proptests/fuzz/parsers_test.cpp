// The fuzzer's targets on seeded changes to its seeds, and the parsers on what was printed for
// them.

#include <fmt/format.h>

#include "fuzz/targets.hpp"
#include "language/claims.hpp"
#include "lemmata/inputs/file.hpp"
#include "lemmata/inputs/matrix_file.hpp"
#include "support/program.hpp"
#include "support/property.hpp"

namespace lemmata::test {
namespace {

std::vector<std::string> seeds_of(const std::string& target) {
  std::vector<std::string> seeds;
  for (const auto& entry :
       std::filesystem::directory_iterator(source_path("proptests/fuzz/seeds/" + target)))
    seeds.push_back(read_file(entry.path()));
  std::ranges::sort(seeds);
  return seeds;
}

std::vector<std::string> words() {
  std::vector<std::string> all;
  std::ifstream file(source_path("proptests/fuzz/words.txt"));
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('"')) all.push_back(line.substr(1, line.size() - 2));
  }
  return all;
}

std::size_t below(Choices& choices, std::size_t count) {
  return choices.integer(0, static_cast<int>(count) - 1);
}

/// With a few stretches replaced by nothing, a byte, a word, or another stretch.
std::string changed(std::string text, const std::vector<std::string>& words, Choices& choices) {
  for (int count = choices.integer(1, 3); count > 0; --count) {
    const std::array<std::string, 4> pieces{
        "", std::string(1, static_cast<char>(choices.integer(0, 255))),
        words[below(choices, words.size())],
        text.substr(below(choices, text.size() + 1), below(choices, 12))};
    const std::size_t at = below(choices, text.size() + 1);
    const std::size_t length = below(choices, 4);
    text.replace(at, length, pieces.at(below(choices, pieces.size())));
  }
  return text;
}

TEST(Parsers, AcceptOrRefuseAnyBytesAndDoNothingElse) {
  const std::vector<std::string> pieces = words();
  for (const auto& target : fuzz_targets()) {
    const std::vector<std::string> seeds = seeds_of(target.first);
    for (const std::string& seed : seeds) EXPECT_TRUE(target.second(seed)) << seed;
    std::array<int, 2> outcomes{};
    for_all(2000, [&](Choices& choices) {
      const std::string text = changed(seeds[below(choices, seeds.size())], pieces, choices);
      EXPECT_NO_THROW(++outcomes.at(target.second(text) ? 1 : 0)) << text;
    });
    EXPECT_GT(std::ranges::min(outcomes), 20) << target.first;
  }
}

TEST(Parsers, ATableComesBackAsItWasWritten) {
  const Workspace folder;
  for_all(500, [&](Choices& choices) {
    const std::string separator = choices.one_of({",", ";", "\t", "  ", " | ", ", "});
    const std::string end = choices.one_of({"\n", "\r\n", "\r", "\n\n"});
    const std::string quote = choices.one_of({"", "\""});
    const bool commas = separator[0] != ',' && separator[0] != ' ' && choices.chance(0.5);
    const int cols = choices.integer(2, 5);
    std::string text = choices.one_of({"", "\uFEFF", "Title\n", "# a, b; c\n"});
    const auto write = [&](int j, const std::string& cell) {
      text += quote + cell + quote + (j + 1 < cols ? separator : end);
    };
    for (int j = 0; j < cols; ++j) write(j, fmt::format("f{}", j));
    std::vector<Rational> values;
    for (int k = cols * choices.integer(1, 6); k > 0; --k) {
      const int hundredths = choices.integer(-200'000, 200'000);
      write(static_cast<int>(values.size()) % cols,
            fmt::format("{}{}{}{:02}", hundredths < 0 ? "-" : "", std::abs(hundredths) / 100,
                        commas ? ',' : '.', std::abs(hundredths) % 100));
      values.emplace_back(hundredths, 100);
    }
    folder.write("m.csv", text);
    EXPECT_EQ(load_matrix(folder.path() / "m.csv").entries, values) << text;
  });
}

/// An expression with no more brackets than its meaning needs.
struct Printed {
  std::string text;
  Rational value;
  int binding;  ///< 0 for a sum, 1 a product, 2 a sign, 3 a power and 4 a number.

  [[nodiscard]] std::string at(int least) const {
    return binding < least ? '(' + text + ')' : text;
  }
};

Printed any_expression(Choices& choices, int depth) {
  const int kind = depth == 0 ? 0 : choices.integer(0, 6);
  if (kind == 0) {
    const int n = choices.integer(1, 99);
    return {fmt::format("{}{}", n, choices.one_of({"e-1", ".0E−1"})), Rational(n, 10), 4};
  }
  const Printed a = any_expression(choices, depth - 1);
  if (kind == 1) return {choices.one_of({"-", "− "}) + a.at(2), -a.value, 2};
  if (kind == 2)
    return {a.at(4) + choices.one_of({"^2", " ** 2", "²", "^2^1"}), a.value * a.value, 3};
  const Printed b = any_expression(choices, depth - 1);
  if (kind == 3) return {a.at(0) + " + " + b.at(1), a.value + b.value, 0};
  if (kind == 4) return {a.at(0) + "-" + b.at(1), a.value - b.value, 0};
  if (kind == 5 && b.value != 0) return {a.at(1) + "/" + b.at(2), a.value / b.value, 1};
  return {a.at(1) + choices.one_of({"*", " × ", "·"}) + b.at(2), a.value * b.value, 1};
}

TEST(Parsers, AnExpressionHasTheValueItWasPrintedFrom) {
  for_all(500, [](Choices& choices) {
    const Printed printed = any_expression(choices, 4);
    const std::string statement = printed.text + " == " + printed.value.str();
    EXPECT_EQ(audit_typed(statement, {}).verdict, Verdict::kProved) << statement;
  });
}

}  // namespace
}  // namespace lemmata::test
