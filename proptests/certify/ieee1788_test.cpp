// The vectors of ITF1788's libieeep1788_elem.itl, whose path LEMMATA_ITF1788 gives. Each has the
// narrowest interval of doubles that holds a function's values, so an enclosure must contain it.

#include <fstream>
#include <map>
#include <regex>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "lemmata/certify/elementary.hpp"
#include "lemmata/language/core/terms/op.hpp"
#include "lemmata/numeric/precision.hpp"

namespace lemmata::test {
namespace {

namespace fn = language::fn;
using language::Op;

struct TestVector {
  std::string line;
  std::string function;
  std::vector<Span> arguments;
  std::optional<Span> values;  ///< None if there are none.
  bool leaves_domain = false;
};

/// Leaves out those with an empty or ill-formed argument, which our types cannot hold.
std::vector<TestVector> read_vectors(const char* path, int& total) {
  const std::regex statement(R"(\s*(\w+) (.*) = (\[.*);.*)");
  const std::regex interval(R"(\[\s*([^,\]]+?)\s*(?:,\s*([^\]]+?)\s*)?\]\w*|(-?\d+))");
  const auto spans = [&interval](const std::string& text) {
    const auto number = [](const std::string& word) { return std::strtod(word.c_str(), nullptr); };
    std::vector<Span> all;
    for (std::sregex_iterator next(text.begin(), text.end(), interval), end; next != end; ++next) {
      const std::smatch& match = *next;
      if (match[1] == "entire") all.emplace_back(-kInfinity, kInfinity);
      if (match[2].matched) all.emplace_back(number(match[1]), number(match[2]));
      if (match[3].matched) all.emplace_back(number(match[3]));
    }
    return all;
  };
  std::vector<TestVector> vectors;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    std::smatch match;
    if (!std::regex_match(line, match, statement)) continue;
    ++total;
    const std::string arguments = match[2];
    if (std::regex_search(arguments, std::regex("empty|nai"))) continue;
    const std::vector<Span> values = spans(match[3]);
    const bool made_trivial =
        match[3].str().ends_with("_trv") && arguments.find("_trv") == std::string::npos;
    vectors.push_back({line, match[1], spans(arguments),
                       values.empty() ? std::nullopt : std::optional(values[0]),
                       values.empty() || made_trivial});
  }
  return vectors;
}

/// As the claim language computes it. None for a function that the language lacks.
template <class E>
std::optional<E> evaluate(const std::string& function, const std::vector<E>& x) {
  static const std::map<std::string, Op> direct{
      {"neg", Op::kNeg},   {"add", Op::kAdd},   {"sub", Op::kSub},     {"mul", Op::kMul},
      {"div", Op::kDiv},   {"sqrt", fn::kSqrt}, {"pown", Op::kPow},    {"pow", Op::kPow},
      {"exp", fn::kExp},   {"log", fn::kLog},   {"sin", fn::kSin},     {"cos", fn::kCos},
      {"tan", fn::kTan},   {"asin", fn::kAsin}, {"acos", fn::kAcos},   {"atan", fn::kAtan},
      {"sinh", fn::kSinh}, {"cosh", fn::kCosh}, {"tanh", fn::kTanh},   {"sign", fn::kSign},
      {"abs", fn::kAbs},   {"min", Op::kMin},   {"floor", fn::kFloor}, {"max", Op::kMax}};
  const E& a = x[0];
  if (direct.contains(function)) return language::enclose(direct.at(function), a, x.back(), a);
  if (function == "pos") return a;
  if (function == "recip") return E(1) / a;
  if (function == "sqr") return pow(a, E(2));
  if (function == "fma") return a * x[1] + x[2];
  if (function == "ceil") return -floor(-a);
  if (function == "exp2" || function == "exp10") return pow(E(function == "exp2" ? 2 : 10), a);
  if (function == "log2" || function == "log10")
    return log(a) / log(E(function == "log2" ? 2 : 10));
  return std::nullopt;
}

/// `result_of` gives none if the vector does not apply.
void check_vectors(const std::function<std::optional<Span>(const TestVector&)>& result_of) {
  const char* path = std::getenv("LEMMATA_ITF1788");  // NOLINT(concurrency-mt-unsafe)
  if (path == nullptr) GTEST_SKIP() << "LEMMATA_ITF1788 does not name the file of vectors.";
  int total = 0;
  int applied = 0;
  int defined = 0;
  int narrowest = 0;
  for (const TestVector& vector : read_vectors(path, total)) {
    const std::optional<Span> result = result_of(vector);
    if (!result) continue;
    ++applied;
    // Our powers also take 0^0, and a negative base with a whole exponent.
    if (vector.leaves_domain && vector.function != "pow") {
      EXPECT_FALSE(result->defined) << vector.line;
    }
    if (!vector.values) continue;
    EXPECT_TRUE(result->low <= vector.values->low && result->high >= vector.values->high)
        << fmt::format("{} gives [{:a}, {:a}]", vector.line, result->low, result->high);
    if (!result->defined) continue;
    ++defined;
    narrowest += result->low == vector.values->low && result->high == vector.values->high ? 1 : 0;
  }
  fmt::print("{} of {} vectors apply; {} results are defined throughout, and {} of those exact.\n",
             applied, total, defined, narrowest);
  EXPECT_GT(narrowest, applied / 3);
}

TEST(Ieee1788, SpansContainEveryAnswer) {
  check_vectors(
      [](const TestVector& vector) { return evaluate(vector.function, vector.arguments); });
}

TEST(Ieee1788, IntervalsContainEveryAnswer) {
  for (const int bits : {53, kDefaultBits}) {
    const Precision precision(bits);
    check_vectors([](const TestVector& vector) -> std::optional<Span> {
      std::vector<Interval> arguments;
      for (const Span& x : vector.arguments) {
        if (!x.is_bounded()) return std::nullopt;
        arguments.push_back(hull(Interval(x.low), Interval(x.high)));
      }
      const std::optional<Interval> result = evaluate(vector.function, arguments);
      return result ? std::optional(to_span(*result)) : std::nullopt;
    });
  }
}

}  // namespace
}  // namespace lemmata::test
