// Random expressions, judged again by an oracle that shares no code with the language: closures
// over 512-bit floating point, where undefined is NaN.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "language/claims.hpp"
#include "lemmata/certify/rational.hpp"
#include "lemmata/numeric/real.hpp"
#include "support/property.hpp"

namespace lemmata::test {
namespace {

using At = std::array<Real, 2>;

struct Formula {
  std::string text;
  std::function<Real(const At&)> value;
};

Real not_a_number() { return std::numeric_limits<Real>::quiet_NaN(); }

Formula unary(Choices& choices, const Formula& a) {
  using Function = Real (*)(const Real&);
  static const std::vector<std::pair<std::string, Function>> functions{
      {"({})^2", [](const Real& x) { return x * x; }},
      {"({})^3", [](const Real& x) { return x * x * x; }},
      {"exp({})", [](const Real& x) { return exp(x); }},
      {"log({})", [](const Real& x) { return x > 0 ? log(x) : not_a_number(); }},
      {"log(1 + ({})^2)", [](const Real& x) { return log(1 + x * x); }},
      {"sqrt({})", [](const Real& x) { return sqrt(x); }},
      {"sqrt(({})^2)", [](const Real& x) { return abs(x); }},
      {"abs({})^(3/2)", [](const Real& x) { return abs(x) * sqrt(abs(x)); }},
      {"abs({})", [](const Real& x) { return abs(x); }},
      {"sin({})", [](const Real& x) { return sin(x); }},
      {"cos({})", [](const Real& x) { return cos(x); }},
      {"atan({})", [](const Real& x) { return atan(x); }},
      {"tanh({})", [](const Real& x) { return tanh(x); }},
      {"cosh({})", [](const Real& x) { return cosh(x); }}};
  const auto& chosen = functions[choices.integer(0, static_cast<int>(functions.size()) - 1)];
  return {fmt::format(fmt::runtime(chosen.first), a.text),
          [a, function = chosen.second](const At& at) { return function(a.value(at)); }};
}

Formula binary(Choices& choices, const Formula& a, const Formula& b) {
  const char op = choices.one_of({'+', '-', '*', '+', '-', '*', '/', 'M'});
  return {op == 'M' ? fmt::format("max({}, {})", a.text, b.text)
                    : fmt::format("({} {} {})", a.text, op, b.text),
          [a, b, op](const At& at) -> Real {
            const Real x = a.value(at);
            const Real y = b.value(at);
            if (isnan(x) || isnan(y) || (op == '/' && abs(y) < 1e-120)) return not_a_number();
            if (op == '+' || op == '-') return op == '+' ? x + y : x - y;
            if (op == '*' || op == '/') return op == '*' ? x * y : x / y;
            return x < y ? y : x;
          }};
}

Formula any_formula(Choices& choices, int depth, int variables) {
  if (depth > 0) {
    const Formula a = any_formula(choices, depth - 1, variables);
    if (choices.chance(0.4)) return unary(choices, a);
    return binary(choices, a, any_formula(choices, choices.integer(0, depth - 1), variables));
  }
  const int i = choices.integer(0, variables - 1);
  if (!choices.chance(0.25)) return {i == 0 ? "x" : "y", [i](const At& at) { return at[i]; }};
  const int halves = choices.integer(1, 5);
  return {fmt::format("({}/2)", halves), [halves](const At& /*at*/) { return Real(halves) / 2; }};
}

/// Two ranges with whole ends, and points of them: a grid, and some very near the ends and 0.
struct Domain {
  std::vector<std::string> ranges;
  std::vector<At> points;
};

Domain any_domain(Choices& choices, int variables) {
  Domain domain;
  std::array<std::vector<Real>, 2> values{{{0}, {0}}};
  for (int i = 0; i < variables; ++i) {
    const int low = choices.integer(-2, 1);
    const int high = low + choices.integer(1, 3);
    const bool open = choices.chance(0.25);
    const bool unbounded = choices.chance(0.15);
    domain.ranges.push_back(fmt::format("{} in {}{}, {}", i == 0 ? 'x' : 'y', open ? '(' : '[', low,
                                        unbounded ? "inf)" : fmt::format("{}]", high)));
    const int steps = variables == 1 ? 96 : 12;
    values[i] = {low + Real(1e-9), high - Real(1e-9), low + Real(1e-3), Real(unbounded ? 7 : high)};
    for (int k = open ? 1 : 0; k < steps; ++k)
      values[i].push_back(low + Real(high - low) * k / steps);
  }
  for (const Real& x : values[0]) {
    for (const Real& y : values[1]) domain.points.push_back({x, y});
  }
  return domain;
}

/// None if a value is not written as a rational number.
std::optional<At> point_of(const Witness& witness) {
  At at{0, 0};
  for (std::size_t i = 0; i < witness.size(); ++i) {
    const std::string& text = witness[i].rows[0][0];
    if (text.find_first_not_of("-0123456789./") != std::string::npos) return std::nullopt;
    at[i] = text.find('/') == std::string::npos ? Real(text) : Real(Rational(text));
  }
  return at;
}

/// A right side for `f >= ...`: just above or below the least sampled value, or another formula.
Formula any_bound(Choices& choices, const Formula& f, const Domain& domain, int variables) {
  if (choices.chance(0.4)) return any_formula(choices, choices.integer(0, 2), variables);
  Real least = 1000;
  for (const At& at : domain.points) {
    const Real value = f.value(at);
    if (value < least && value > -1000) least = value;
  }
  const Real offset = choices.one_of({-0.1, 0.0, -1e-3, -1e-9, 1e-3, 1e-9, 1e-25});
  const std::string text = Real(least + offset).str(40, std::ios::fixed);
  return {fmt::format("({})", text), [text](const At& /*at*/) { return Real(text); }};
}

void expect_sound(Choices& choices, std::map<Verdict, int>& counts) {
  const Precision precision(512);
  const int variables = choices.integer(1, 2);
  const Formula f = any_formula(choices, choices.integer(1, 3), variables);
  const Domain domain = any_domain(choices, variables);
  const Formula bound = any_bound(choices, f, domain, variables);
  const Formula guard = any_formula(choices, 1, variables);
  const bool guarded = choices.chance(0.25);
  const std::string statement = fmt::format("{} >= {}", f.text, bound.text);
  const std::vector<std::string> assumptions(guarded ? 1 : 0, guard.text + " >= 0.3");
  const ClaimResult result =
      audit_typed(statement, domain.ranges, assumptions, {}, {.effort = Effort::kQuick});
  ++counts[result.verdict];
  SCOPED_TRACE(fmt::format("{} for {} assuming {}", statement, fmt::join(domain.ranges, ", "),
                           fmt::join(assumptions, "")));

  const Real noise = 1e-100;
  const auto room = [&](const At& at) {
    return guarded ? guard.value(at) - Real(3) / 10 : Real(1);
  };
  const auto margin = [&](const At& at) { return f.value(at) - bound.value(at); };
  if (result.verdict == Verdict::kRefuted) {
    const std::optional<At> at = point_of(result.witness);
    if (at) {
      EXPECT_TRUE(isnan(room(*at)) || (room(*at) > -noise && !(margin(*at) > noise)))
          << result.reason;
    }
  }
  if (result.verdict != Verdict::kProved && result.verdict != Verdict::kVacuous) return;
  for (const At& at : domain.points) {
    if (room(at) < noise) continue;
    ASSERT_EQ(result.verdict, Verdict::kProved);
    ASSERT_TRUE(!isnan(room(at)) && (margin(at) > -noise || isinf(f.value(at))))
        << at[0] << ", " << at[1];
  }
}

TEST(Language, NeverGivesAFalseProofOrAFalseWitness) {
  constexpr int kCases = 400;
  std::map<Verdict, int> counts;
  for_all(kCases, [&counts](Choices& choices) { expect_sound(choices, counts); });
  EXPECT_GT(counts[Verdict::kProved], kCases / 5);
  EXPECT_GT(counts[Verdict::kRefuted], kCases / 5);
  EXPECT_LT(counts[Verdict::kInconclusive], kCases / 10);
}

}  // namespace
}  // namespace lemmata::test
