// The limits of docs/limits.md.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "language/claims.hpp"
#include "support/npy.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;
using Texts = std::vector<std::string>;

/// `pattern` with each number from 1 to `count` in turn for its {0}, and the one before for {1}.
Texts numbered(std::string_view pattern, int count) {
  Texts texts;
  for (int i = 1; i <= count; ++i) texts.push_back(fmt::format(fmt::runtime(pattern), i, i - 1));
  return texts;
}

std::string repeated(std::string_view pattern, int count) {
  return fmt::to_string(fmt::join(numbered(pattern, count), ""));
}

/// The verdict and its reason, or "refused" and the message.
std::string answer(const std::string& statement, const Texts& ranges = {},
                   const Texts& definitions = {}, const Texts& draws = {}) {
  try {
    const ClaimResult result =
        audit_typed(statement, ranges, {}, definitions, {.effort = Effort::kQuick}, draws);
    return fmt::format("{}: {}", word(result.verdict), result.reason);
  } catch (const BadInput& error) {
    return fmt::format("refused: {:.200}", error.what());
  }
}

auto is(const std::string& kind, const std::string& cause) {
  return testing::AllOf(testing::StartsWith(kind), HasSubstr(cause));
}

TEST(Limits, OfWhatIsTyped) {
  EXPECT_THAT(answer(repeated("(", 99) + "1" + repeated(")", 99) + " > 0"), is("proved", ""));
  EXPECT_THAT(answer(repeated("(", 100'000)), is("refused", "100 levels"));
  EXPECT_THAT(answer(repeated("1 + ", 600) + "1 > 0"), is("refused", "500 operations"));
  EXPECT_THAT(answer(repeated("not ", 100'000) + "1 > 0"), is("refused", "500 operations"));
  EXPECT_THAT(answer(std::string(1 << 20, ' ') + "1 > 0"), is("refused", "1048576 bytes"));
  // The middle of a chain is in both its links, so each level doubles the tree.
  EXPECT_THAT(answer(repeated("if(0 < ", 40) + "1" + repeated(" < 2, 1, 0)", 40) + " > 0"),
              is("refused", "250000 operations"));
  EXPECT_THAT(answer("1e10000 > 0"), is("refused", "9999"));
  EXPECT_THAT(answer("1 > 0", numbered("x{0} in [0, 1]", 49)), is("refused", "48 variables"));
  EXPECT_THAT(answer("1 > 0", {}, numbered("a{0} = 1", 1001)), is("refused", "1000 definitions"));
}

TEST(Limits, OfNumbers) {
  EXPECT_THAT(answer("10^10^10 > 1"), is("refused", "10^±10^8"));
  EXPECT_THAT(answer("x < 2^2^2^2^2^2", {"x in [0, 1]"}), is("refused", "10^±10^8"));
  EXPECT_THAT(answer("10^10^7 > 9^10^7 and (1 - 1e-12)^10^12 < 1/2"), is("proved", ""));
  EXPECT_THAT(answer("exp(1e9) > exp(1e9 - 1)"), is("inconclusive", "past the limit"));
  EXPECT_THAT(answer("sin(10^10^5) < 0.5"), is("inconclusive", "--bits"));
  EXPECT_THAT(answer("binomial(10^9, 10^6) > 0"), is("inconclusive", "100000 factors"));
}

TEST(Limits, OfSumsAndSequences) {
  EXPECT_THAT(answer("sum(k = 1..10^12, 1/k) > 0"), is("inconclusive", "200000000 steps"));
  EXPECT_THAT(answer("sum(k = 1..10^30, 1/k) > 0"), is("inconclusive", "2^53"));
  EXPECT_THAT(answer("a[10^7] > 0", {}, {"a[1] = 1", "a[k+1] = a[k]"}),
              is("inconclusive", "2000000 elements"));
  EXPECT_THAT(answer("a[1] > 0", {}, {"a[k] = a[k+1]"}), is("refused", "without end"));
  EXPECT_THAT(answer("sum(k = 1..10^6, 1/k) == 14"), is("refuted", "[14.39272"));
  EXPECT_THAT(answer("n^2 >= n", {"n in 1..10^18"}), is("proved", ""));
}

TEST(Limits, OfMatrices) {
  EXPECT_THAT(answer("trace(I(100000)) > 0"), is("refused", "4194304 entries"));
  EXPECT_THAT(answer("trace(A) >= 0", {"A in psd(257)"}), is("refused", "65536 entries"));
  EXPECT_THAT(answer("det(I(2000)) == 1"), is("inconclusive", "steps"));
  EXPECT_THAT(answer("trace(I(2000)^1000) > 0"), is("inconclusive", "steps"));
  EXPECT_THAT(answer("lambda_min(I(201)) > 0"), is("inconclusive", "200 × 200"));
  EXPECT_THAT(answer("trace(a[10^5]) > 0", {}, {"a[1] = I(100)", "a[k+1] = a[k]"}),
              is("inconclusive", "numbers at once"));
}

TEST(Limits, DefinitionsThatDoubleAreSharedOrCutOff) {
  Texts values = numbered("a{0} = a{1} + a{1}", 200);
  values.insert(values.begin(), "a0 = x");
  EXPECT_THAT(answer("a200 >= 0", {"x in [0, 1]"}, values), is("proved", ""));
  EXPECT_THAT(answer("a[200] > 0", {}, {"a[1] = 3", "a[k+1] = a[k]^2 + 1/3"}), is("proved", ""));
  EXPECT_THAT(answer("a[200]*(1 + pi) == a[200] + pi*a[200]", {},
                     {"a[1] = 1", "a[k+1] = sin(a[k]) + cos(a[k])"}),
              is("inconclusive", ""));
  Texts conditions = numbered("c{0} = c{1} and c{1}", 14);
  conditions.insert(conditions.begin(), "c0 = x*(1 - x) <= 1/4");
  EXPECT_THAT(answer("c14", {"x in [0, 1]"}, conditions), is("inconclusive", "too many cases"));
}

TEST(Limits, WorkIsCountedBeforeItIsDone) {
  EXPECT_THAT(answer("trace(expm(I(200) + vector(i = 1..200, vector(j = 1..200, 1)))) > 0"),
              is("inconclusive", "budget"));
  EXPECT_THAT(
      answer("sum(k = 1..10^6, prob(X > k*t)) < 9", {"t in [1, 2]"}, {}, {"X ~ normal(0, 1)"}),
      is("inconclusive", "budget"));
}

TEST(Limits, OnlyTheDotsOfAKeyAreItsParts) {
  const Workspace folder;
  const std::string sum = repeated("(0.{0} < 1.5 and 0.1 < 0.2) and ", 400) + "1 > 0";
  for (const std::string quote : {"\"", "'", "\"\"\"", "'''"}) {
    folder.write("c.toml", fmt::format("# it's {0}\n[[claim]]\nid = 'a'\nholds = {1}{2}{1}\n",
                                       std::string(2000, '.'), quote, sum));
    EXPECT_EQ(folder.run("audit c.toml").status, 0) << quote;
  }
  for (const std::string before : {"", "a = \"\\\"\"\n", "a = '\\'\n", "a = \"\"\"a\"\"\"\"\n"}) {
    folder.write("c.toml", before + repeated("\"=,\".", 100'000) + "a = 1");
    EXPECT_THAT(folder.run("audit c.toml").err, HasSubstr("1000 dotted parts")) << before;
  }
}

TEST(Limits, OfAMessageThatQuotesTheUser) {
  const Workspace folder;
  const std::string word = repeated("é", 10'000);
  folder.write("cell.csv", "x,y\n1," + word);
  folder.write("names.csv", fmt::format("x,a{0},b{0}\n1,2,3\n", word));
  folder.write("key.toml", "[[claim]]\n" + std::string(25'000, 'k') + " = 1");
  const std::string terms = repeated("1.00000000000000000000000 + ", 400);
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"rate cell.csv --x x --y y --equals 1", "is not a finite number"},
           {"rate names.csv --x x --y y --equals 1", "Did you mean"},
           {"rate cell.csv --y y --equals " + word, "must be a number"},
           {"audit key.toml", "unknown key"},
           {fmt::format("audit -e '{0}oops + {0}1 > 0'", terms), "column 11201"}}) {
    const ProgramRun run = folder.run(arguments);
    EXPECT_THAT(run.err, HasSubstr(cause));
    EXPECT_LT(run.err.size(), 1000) << cause;
  }
  // The carets stay under the mistake. The ellipsis before it is one character of three bytes.
  const std::string message = folder.run("audit -e '" + terms + "oops > 0'").err;
  const auto column = [&message](std::size_t at) { return at - message.rfind('\n', at); };
  EXPECT_EQ(column(message.rfind("oops")) - 2, column(message.rfind("^^^^")));
}

TEST(Limits, OfFilesAndOptions) {
  const Workspace folder;
  folder.write("long.toml", std::string((8 << 20) + 1, '\n'));
  folder.write("deep.toml", repeated("a.", 100'000) + "a = 1");
  folder.write("line.csv", std::string(5 << 20, '1'));
  folder.write("labels.csv", "label,x,y\n" + repeated("{0},1,1\n", 20'001));
  folder.write("wide.csv", repeated("1.5,", 4097));
  std::string edges;
  for (int i = 0; i <= 2'000'000; ++i) edges += "0,1\n";
  folder.write("edges.csv", edges);
  folder.write("wide.npy", npy<double>("<f8", "(1, 2000000)", {1}));
  folder.write("large.npy", npy<char>("|i1", "(4097, 1024)", std::vector<char>(4097UL * 1024)));
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"audit long.toml", "8 MiB"},
      {"audit deep.toml", "1000 dotted parts"},
      {"rate line.csv --y 1 --equals 1", "4 MiB"},
      {"rate labels.csv --x x --y y --run label --equals 1", "20000 runs"},
      {"rate labels.csv --x x --y y --group label --equals 1", "1000 values"},
      {"rate wide.npy --y 1 --equals 1", "1048576"},
      {"critic --features wide.csv --next wide.csv --gamma 0.5", "4096"},
      {"audit -e 'fro(load(\"large.npy\")) > 0'", "4194304 entries"},
      {"audit -e '1 > 0' --bits 16385", "64 to 16384"},
      {"run lcq --set graph=edges.csv", "2000000 edges"},
      {"run lcq --set agents=100001", "1 to 100000"},
      {"run lcq --set agents=100000 --set iterations=1000000", "too large"},
      {"run chain --set length=1000 --set agents=1000000", "limit is 4 GB"},
  };
  for (const auto& [arguments, cause] : refusals) {
    const ProgramRun run = folder.run(arguments);
    EXPECT_EQ(run.status, 2) << arguments;
    EXPECT_THAT(run.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace lemmata::test
