#include "lemmata/language/kernel/induction/induction.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "language/case_files.hpp"
#include "language/claims.hpp"
#include "lemmata/language/kernel/induction/horizon.hpp"
#include "lemmata/language/tactics/induction/induction_search.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::test {
namespace {

using namespace language;
using testing::HasSubstr;
using Lines = std::vector<std::string>;

constexpr Work kWorkOnATestGoal = 30'000'000;

struct Statement {
  std::string holds;
  Lines ranges;
  Lines definitions;
  Lines assumptions;

  [[nodiscard]] std::shared_ptr<const Problem> parsed() const {
    return parse_problem(typed_text(holds, ranges, assumptions, definitions), true);
  }
};

/// By induction alone, so that no counterexample can hide a wrong proof.
bool has_proof_by_induction(const Statement& statement) {
  Problem problem = *statement.parsed();
  if (is_endless(problem)) problem = with_horizon(problem, 0).problem;
  const TermPool pool;
  try {
    const Induction induction(problem);
    InductionSearch search(induction, kWorkOnATestGoal);
    const std::optional<InductionPlan> plan = search.find_plan();
    return plan && Theorem::by_induction(problem, *plan, search);
  } catch (const Unevaluable&) {
    return false;
  }
}

/// A plan for the first variable, whose terms are typed with k for the counter.
struct TypedPlan {
  std::string first;
  int by_cases = 0;
  Lines running;
  std::string invariant;
};

bool kernel_accepts(const Statement& statement, const TypedPlan& typed) {
  const auto problem = statement.parsed();
  const TermPool pool;
  const auto term_of = [&](const std::string& text, bool is_condition) {
    Lines ranges = statement.ranges;
    ranges.emplace_back("k in Z");
    const auto part =
        parse_problem(typed_text(text, ranges, {}, statement.definitions), is_condition);
    return indexed_term(*part, part->subject);
  };
  try {
    const Induction induction(*problem);
    InductionPlan plan{
        0, term_of(typed.first, false), typed.by_cases, {}, term_of(typed.invariant, true)};
    for (const std::string& text : typed.running) plan.running.push_back(term_of(text, false));
    InductionSearch search(induction, kWorkOnATestGoal);
    return Theorem::by_induction(*problem, plan, search).has_value();
  } catch (const Unevaluable&) {
    return false;
  }
}

TEST(Induction, LemmasGetTheirVerdicts) { expect_verdicts("sums.toml", 64); }

TEST(Induction, TheReasonOutlinesTheProof) {
  const ClaimResult result = audit_typed("sum(t = 1..T, 1/t) <= 1 + log(T)", {"T in 1..inf"});
  EXPECT_THAT(result.reason, HasSubstr("by induction on k from 1 to T"));
  EXPECT_THAT(result.reason, HasSubstr("S <= log(k) + 1, where S = sum(j = 1..k, 1/j)"));
  EXPECT_THAT(result.reason, HasSubstr("S' = S + 1/(k + 1)"));
}

TEST(Induction, AllStopsAtItsFirstFalseCaseAndIsTrueOfNone) {
  EXPECT_EQ(audit_typed("not all(k = 1..3, 1/(k - 2) > 0)", {}).verdict, Verdict::kProved);
  EXPECT_EQ(audit_typed("all(k = 1..0, k > 5)", {}).verdict, Verdict::kProved);
  EXPECT_THAT(audit_typed("all(k = 1..3, 1/(2 - k) > 0)", {}).reason, HasSubstr("undefined"));
  EXPECT_THROW(audit_typed("all(k = 1..3, k)", {}), BadInput);
  EXPECT_THROW(audit_typed("sum(k = 1..inf, 1/k^2) < 2", {}), BadInput);
}

TEST(Induction, LemmasOnInfiniteSequencesAreProved) { expect_verdicts("sequences.toml", 6); }

TEST(InductionKernel, NoEndlessTrapGetsAVerdict) {
  const Lines a{"a in sequence(1, [0, inf))"};
  const std::vector<Statement> traps{
      {"all(k = 1..inf, k < 1000)"},
      {"all(k = 1..inf, a[k] <= 1)", a, {}, {"a[2] <= 1", "all(k = 2..inf, a[k+1] <= a[k])"}},
      {"all(k = 0..inf, a[k] >= 0)", a},
      {"not all(k = 1..inf, k > 0)"},
      {"sum(a) >= 0", a},
      // Every prefix can meet the hypotheses, and no whole sequence does.
      {"a[1] >= 0", a, {}, {"all(k = 1..inf, a[k+1] <= a[k] - 1)"}},
      {"a[1] <= 1", a, {}, {"all(k = 1..inf, a[k+1] <= a[k] - 1)"}}};
  for (const Statement& trap : traps) {
    EXPECT_EQ(audit_typed(trap.holds, trap.ranges, trap.assumptions, {}, {.effort = Effort::kQuick})
                  .verdict,
              Verdict::kInconclusive)
        << trap.holds;
  }
}

TEST(InductionKernel, NoTrapIsProved) {
  const std::string n = "n in 1..inf";
  const std::vector<Statement> traps{
      // The step holds, and an early case does not.
      {"sum(j = 1..n, j) == n*(n + 1)/2 + 1", {n}},
      {"prod(j = 1..n, j) >= 2^n", {n}},
      // A sign is missing.
      {"prod(j = 1..n, 1 + a[j]) >= 1 + sum(a)", {n, "a in vector(n, [-1, 1])"}},
      {"(1 + x)^n >= 1 + n*x", {n, "x in R"}},
      {"max(j = 1..n, (-2)^(n - j)) == 1", {n}},
      // Something is undefined, early or late.
      {"sum(j = 1..n, 1/(j - 50)^2) >= 0", {n}},
      {"0*sum(j = 1..n, 1/(j - 50)) == 0", {n}},
      {"x[n] >= 0", {n}, {"x[1] = 1", "x[j+1] = sqrt(x[j]^2 - 1/100)"}},
      {"max(j = 1..n, j) <= n", {"n in 0..inf"}},
      {"sum(j = 1..n, 1) == n", {n, "x in [0, 1]"}, {}, {"1/x > 0"}},
      // An index is out of range.
      {"sum(j = 1..n, a[j + 1]) >= 0", {n, "a in vector(n, [0, 1])"}},
      {"sum(j = 1..n, a[j - 1]) >= 0", {n, "a in vector(n, [0, 1])"}},
      {"sum(j = 1..n, a[j/2]) >= 0", {n, "a in vector(n, [0, 1])"}},
      {"sum(a) >= 0", {"n in 0..inf", "a in vector(n, [0, 1])"}},
      {"x[n] >= 0", {"n in 0..inf"}, {"x[1] = 1", "x[j+1] = 2"}},
      // A range, a term or a rule depends on the count.
      {"sum(j = 1..n, u) < 1 - u", {n, "0 < u < 1/n"}},
      {"sum(a) >= n*(n + 1)/2 + n", {n, "a in vector(n, [n, inf))"}},
      {"sum(j = 1..n, n) == n*(n + 1)/2", {n}},
      {"sum(j = 1..n, n - j) == 0", {n}},
      {"x[n] <= 1", {n}, {"x[1] = n", "x[j+1] = x[j]"}},
      // A range is empty, or an element has a rule of its own.
      {"sum(j = 5..n, 1) == n - 1", {n}},
      {"x[n] == 1", {n}, {"x[1] = 1", "x[40] = 2", "x[j+1] = x[j]"}},
      // A hypothesis is undefined past every count that the rest of the claim allows.
      {"n > 0", {"n in 1..5"}, {}, {"all(k = 1..inf, 1/(k - 50)^2 > 0)"}},
      {"n > 0", {"n in 1..inf"}, {}, {"n < 5", "all(k = 1..inf, 1/(k - 50)^2 > 0)"}},
      {"n > 0", {"n in 1..inf", "m in n..5"}, {}, {"all(k = 1..inf, 1/(k - 50)^2 > 0)"}},
      // Entries differ, and so do counters.
      {"sum(j = 1..n, a[j] - a[1]) == 0", {n, "a in vector(n)"}},
      {"sum(i = 1..n, sum(j = 1..2, i)) == 3*n", {n}},
      {"all(j = 1..n, a[j] <= 1)", {n, "a in vector(n)"}, {}, {"all(j = 1..n - 1, a[j] <= 1)"}}};
  for (const Statement& trap : traps) EXPECT_FALSE(has_proof_by_induction(trap)) << trap.holds;
}

TEST(InductionKernel, APlanMustCoverEveryCount) {
  const Lines n{"n in 1..inf"};
  const std::string sum = "sum(j = 1..k, 1)";
  const std::string invariant = sum + " == k";
  EXPECT_TRUE(kernel_accepts({"sum(j = 1..n, 1) >= 1", n}, {"1", 2, {sum}, invariant}));
  EXPECT_FALSE(kernel_accepts({"sum(j = 1..n, 1) >= 2", n}, {"2", 0, {sum}, invariant}));
  EXPECT_FALSE(kernel_accepts({"sum(j = 1..n, 1) >= 2", n}, {"1", 1, {sum}, invariant}));
  EXPECT_FALSE(kernel_accepts({"sum(j = 1..n, 1) != 2", n}, {"1", 2, {sum}, invariant}));
  EXPECT_FALSE(kernel_accepts({"sum(j = 1..n, 1) <= 1", n}, {"1", 0, {sum}, invariant}));
  EXPECT_FALSE(kernel_accepts({"n >= 2", n}, {"1", 0, {}, "k >= 2"}));
  EXPECT_FALSE(kernel_accepts({"n <= 1", n}, {"1", 0, {}, "k <= 1"}));
  EXPECT_FALSE(kernel_accepts({"n != 2", n}, {"1", 0, {}, "k == 1 or k >= 3"}));
  EXPECT_FALSE(kernel_accepts({"x != 1/2", {"x in [0, 1]"}}, {"0", 0, {}, "k <= 0 or k >= 1"}));
}

TEST(InductionKernel, WhatAPlanCarriesMustBeDefined) {
  const Statement late{"sum(j = 1..n, 1/(j - 50)) < 1 or n > 0", {"n in 1..inf"}};
  EXPECT_FALSE(kernel_accepts(late, {"1", 0, {"sum(j = 1..k, 1/(j - 50))"}, "k > 0"}));
  const Statement hypothesis{
      "n > 0", {"n in 1..inf", "x in [0, 1]", "a in vector(n)"}, {}, {"a[1]/x > 0"}};
  EXPECT_FALSE(kernel_accepts(hypothesis, {"1", 0, {"a[1]/x"}, "k > 0"}));
}

TEST(InductionKernel, AProductInASumGrowsOnlyOnceItHasBegun) {
  // At n = 1, 2, 3 the sum is 1, 2, 4. It is not 2^n − 1, which doubling each term would give.
  const auto sum = [](const char* end) {
    return fmt::format("sum(i = 1..{0}, prod(j = i + 2..{0}, 2))", end);
  };
  const Lines n{"n in 1..inf"};
  EXPECT_FALSE(kernel_accepts({sum("n") + " == 2^n - 1", n},
                              {"1", 0, {sum("k"), "2^k"}, sum("k") + " == 2^k - 1"}));
}

// Each bound is the exact extreme of the first values, moved by a little either way. A proof must
// agree with rational arithmetic, which knows nothing of the language.
TEST(InductionKernel, RandomRecursionsAndSumsAgreeWithBruteForce) {
  constexpr int kValues = 60;
  Stream random(1);
  const auto pick = [&random](int low, int high) { return low + random.below(high - low + 1); };
  int proved = 0;
  int wrong_bounds = 0;
  for (int round = 0; round < 120; ++round) {
    const Rational q(pick(-3, 4), 4);
    const int start = pick(-3, 3);
    const int b = pick(-3, 3);
    const int shift = pick(1, 3);
    const int slope = pick(0, 1);
    const std::string term = fmt::format("({})/(j + {})", b, shift);
    std::vector<Rational> values;
    Rational x = start;
    for (int j = 1; j <= kValues; ++j) {
      x = q * x + Rational(b, j + shift);
      values.emplace_back(x - slope * j);
    }
    const Rational top = *std::max_element(values.begin(), values.begin() + pick(1, 6));
    const Rational bound = top + Rational(pick(-1, 2), 2);
    const std::string as_sum =
        fmt::format("({1})*({0})^n + sum(j = 1..n, ({0})^(n - j)*{2})", q.str(), start, term);
    const Statement statement{
        fmt::format("{} <= {}*n + ({})", round % 2 == 0 ? "x[n]" : as_sum, slope, bound.str()),
        {"n in 1..inf"},
        {fmt::format("x[0] = {}", start), fmt::format("x[j] = ({})*x[j - 1] + {}", q.str(), term)}};
    const bool is_true = std::ranges::max(values) <= bound;
    const bool is_proved = has_proof_by_induction(statement);
    EXPECT_TRUE(is_true || !is_proved) << statement.holds << ", " << statement.definitions[1];
    proved += is_proved ? 1 : 0;
    wrong_bounds += is_true ? 0 : 1;
  }
  EXPECT_GE(proved, 30);
  EXPECT_GE(wrong_bounds, 20);
}

}  // namespace
}  // namespace lemmata::test
