#include "lemmata/engine/search.hpp"

#include <gmock/gmock.h>

#include "lemmata/engine/search/generators.hpp"
#include "lemmata/engine/sweep.hpp"
#include "support/property.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;

Case number(Choices& choices) { return {{"x", choices.real(0, 1)}}; }

Check over_numbers(const Statement& statement) {
  return search({.generate = number,
                 .statement = statement,
                 .cases = budget(5000),
                 .reference_cases = budget(50)});
}

Outcome run(const Check& check) { return check.run({Effort::kStandard, Stream(1)}); }

/// x(1 − x) ≤ bound, with `fast_error` added in the fast tier alone.
Statement parabola(double bound, double fast_error = 0) {
  return [=]<class T>(Trial<T>& trial) {
    const T x = trial.scalar("x");
    trial.at_most("parabola", x * (1 - x) + (Fast<T> ? fast_error : 0), T(bound), {1, 4});
  };
}

TEST(Search, SupportsABoundThatTouches) {
  const Outcome outcome = run(over_numbers(parabola(0.25)));
  EXPECT_EQ(outcome.verdict, Verdict::kSupported);
  EXPECT_EQ(outcome.evidence, Evidence::kSampled);
  EXPECT_EQ(outcome.fault, "");
  EXPECT_GE(outcome.cases.fast, 5000);
  EXPECT_GE(outcome.cases.reference, 50);
  EXPECT_LE(outcome.tier_gap.value(), 0x1p-53);
  EXPECT_GT(outcome.tightness.value(), 1 - 1e-8);
}

TEST(Search, RefutesWithASimpleCertifiedWitness) {
  const Outcome outcome = run(over_numbers(parabola(0.24)));
  EXPECT_EQ(outcome.verdict, Verdict::kRefuted);
  EXPECT_EQ(outcome.evidence, Evidence::kInterval);
  EXPECT_EQ(outcome.witness.at(0).rows[0][0], "0.5");
  EXPECT_THAT(outcome.reason, HasSubstr("should be at most 0.24"));
}

TEST(Search, ClimbsToAViolationThatSamplingMisses) {
  const auto corner = [](Choices& choices) -> Case {
    return {{"v", Vector<double>(any_matrix(choices, 12, 1))}};
  };
  const auto bound = []<class T>(Trial<T>& trial) {
    trial.at_most("sum", abs(trial.vector("v").sum()), T(11), {12, 12});
  };
  EXPECT_EQ(run(search({.generate = corner, .statement = bound})).verdict, Verdict::kRefuted);
}

TEST(Search, StartsFromStructuredMatrices) {
  const auto square = [](Choices& choices) -> Case { return {{"A", any_matrix(choices, 16, 16)}}; };
  // Only matrices near a Hadamard matrix have such long and nearly orthogonal columns.
  const auto bound = []<class T>(Trial<T>& trial) {
    trial.at_most("sigma", sigma_min(trial.matrix("A")), T(3.9), {16, 256});
  };
  EXPECT_EQ(run(search({.generate = square, .statement = bound})).verdict, Verdict::kRefuted);
}

TEST(Search, SaysWhatItCovered) {
  const Coverage coverage = run(over_numbers(parabola(0.25))).coverage.value();
  EXPECT_GE(coverage.met, 5000);
  EXPECT_EQ(coverage.tried, coverage.met);
  EXPECT_EQ(coverage.scales.at(0).variable, "x");
  EXPECT_GT(coverage.scales.at(0).greatest, 0.99);
}

TEST(Search, FindsAViolationBelowDoublePrecision) {
  const auto too_fine = []<class T>(Trial<T>& trial) {
    const T x = trial.scalar("x") * 0x1p-60;
    trial.at_most("exp", exp(x), 1 + x, {1, 4});
  };
  EXPECT_EQ(run(over_numbers(too_fine)).verdict, Verdict::kRefuted);
}

TEST(Search, AFaultInTheFastTierFailsButRefutesNothing) {
  for (const double error : {1e-13, -1e-13, 0.1, std::nan("")}) {
    const Outcome outcome = run(over_numbers(parabola(0.25, error)));
    EXPECT_EQ(outcome.verdict, Verdict::kSupported) << error;
    EXPECT_THAT(outcome.fault, HasSubstr("The tiers disagree on parabola")) << error;
  }
}

TEST(Search, AFaultInTheReferenceTierFailsButRefutesNothing) {
  const auto faulty = []<class T>(Trial<T>& trial) {
    trial.at_most("x", trial.scalar("x") + (std::is_same_v<T, Real> ? 0.5 : 0), T(1), {1, 4});
  };
  const Outcome outcome = run(over_numbers(faulty));
  EXPECT_EQ(outcome.verdict, Verdict::kSupported);
  EXPECT_THAT(outcome.fault, HasSubstr("The tiers disagree"));
}

TEST(Search, AnAssertionThatOneTierSkipsIsAFault) {
  const auto partial = []<class T>(Trial<T>& trial) {
    trial.at_most("always", trial.scalar("x"), T(1), {1, 4});
    if (!Fast<T>) trial.at_most("sometimes", trial.scalar("x"), T(1), {1, 4});
  };
  EXPECT_THAT(run(over_numbers(partial)).fault, HasSubstr("whether sometimes applies"));
}

TEST(Search, IsInconclusiveWithoutCertifiedConfirmation) {
  const auto wrong = []<class T>(Trial<T>& trial) {
    trial.at_most("x", trial.scalar("x"), T(0.5), {1, 4});
  };
  EXPECT_EQ(run(over_numbers(Statement::uncertified(wrong))).verdict, Verdict::kInconclusive);
}

TEST(Search, IsInconclusiveIfNoCaseMeetsTheHypotheses) {
  const auto guarded = []<class T>(Trial<T>& trial) {
    if (surely_less(T(2), trial.scalar("x"))) trial.at_most("never", T(1), T(0), {1, 1});
  };
  EXPECT_EQ(run(over_numbers(guarded)).verdict, Verdict::kInconclusive);
}

TEST(Search, OneCaseCanBeTriedByAPropertyTest) {
  EXPECT_TRUE(holds_for(100, over_numbers(parabola(0.25)).try_case));
  EXPECT_THAT(holds_for(100, over_numbers(parabola(0.2)).try_case).message(),
              HasSubstr("should be at most 0.2"));
  EXPECT_THAT(holds_for(100, over_numbers(parabola(0.25, 1e-9)).try_case).message(),
              HasSubstr("tiers disagree"));
}

TEST(Trial, AWitnessMustLieInItsDomainExactly) {
  // These sum to 1 in double, but not in fact.
  const Case inputs{{"p", Vector<double>{{0.1, 0.9}}}};
  EXPECT_NO_THROW(std::ignore = Trial<double>(inputs).distribution("p"));
  EXPECT_THROW(std::ignore = Trial<Interval>(inputs).distribution("p"), std::domain_error);
}

TEST(Generators, MeetTheirDomainsExactly) {
  for_all(300, [](Choices& choices) {
    const int n = choices.integer(1, 9);
    const Case inputs{{"P", stochastic_matrix(choices, n, n)},
                      {"v", columns_in_ball(choices, n, 3, 0.3)},
                      {"t", choices.fraction(20)}};
    const Trial<Interval> trial(inputs);
    EXPECT_NO_THROW(std::ignore = std::tuple(trial.stochastic("P"), trial.columns_in_ball("v", 0.3),
                                             trial.fraction("t")));
  });
}

Check sweep_of(double bound, int largest_reference_size) {
  return sweep({.axis = "n",
                .sizes = geometric(1, 64),
                .generate = [](Choices&, int n) -> Case {
                  return {{"n", static_cast<double>(n)}};
                },
                .statement =
                    [bound]<class T>(Trial<T>& trial) {
                      trial.at_most("n", trial.scalar("n"), T(bound), {64, 1});
                      trial.at_most("tiny", exp(-trial.scalar("n")), T(1), {1, 4});
                    },
                .cases = budget(1),
                .largest_reference_size = largest_reference_size});
}

TEST(Sweep, RefutesOnlyAtSizesThatCanBeCertified) {
  EXPECT_EQ(run(sweep_of(40, 64)).witness.at(0).rows[0][0], "64");
  EXPECT_EQ(run(sweep_of(40, 8)).verdict, Verdict::kInconclusive);
}

TEST(Sweep, DoesNotGiveANumberUnderTheResolution) {
  const Outcome outcome = run(sweep_of(64, 8));
  EXPECT_EQ(outcome.verdict, Verdict::kSupported);
  EXPECT_EQ(outcome.figures.back().name, "tiny_at_64");
  EXPECT_EQ(std::get<std::string>(outcome.figures.back().value), "under 4.4e-16");
}

}  // namespace
}  // namespace lemmata::test
