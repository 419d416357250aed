#include "lemmata/engine/proof.hpp"

#include <gmock/gmock.h>

#include "lemmata/certify/elementary.hpp"

namespace lemmata::test {
namespace {

Outcome run(const Check& check) { return check.run({Effort::kStandard, Stream(1)}); }

Proof root_at_most(double bound) {
  return {.statement =
              [bound]<class T>(Trial<T>& trial) {
                trial.at_most("root", sqrt(trial.scalar("x")), T(bound), {bound, 2});
              },
          .cases = {{{"x", 2.0}}, {{"x", 3.0}}},
          .axis = "x"};
}

TEST(Proof, NeedsEveryCase) {
  const Outcome proved = run(proof(root_at_most(1.75)));
  EXPECT_EQ(proved.verdict, Verdict::kProved);
  EXPECT_DOUBLE_EQ(std::get<double>(proved.figures.at(0).value), std::sqrt(2));
  const Outcome refuted = run(proof(root_at_most(1.5)));
  EXPECT_EQ(refuted.verdict, Verdict::kRefuted);
  EXPECT_EQ(refuted.witness.at(0).rows[0][0], "3");
}

TEST(Proof, ShowsVacuityOrNothing) {
  EXPECT_EQ(run(vacuity(root_at_most(1.75))).verdict, Verdict::kVacuous);
  EXPECT_EQ(run(vacuity(root_at_most(1.5))).verdict, Verdict::kInconclusive);
}

TEST(Proof, IsInconclusiveWhereTheSidesAreEqualOrNothingIsAsserted) {
  const auto touching = []<class T>(Trial<T>& trial) {
    trial.at_most("two", square(sqrt(T(2))), T(2), {2, 4});
  };
  const auto silent = []<class T>(Trial<T>& trial) { trial.tiers_agree("two", T(2), {2, 0}); };
  EXPECT_EQ(run(proof({.statement = touching})).verdict, Verdict::kInconclusive);
  EXPECT_EQ(run(proof({.statement = silent})).verdict, Verdict::kInconclusive);
}

TEST(Proof, DoesNotPassOverAHypothesisThatItCannotDecide) {
  const auto false_if_above = [](int halvings) -> Statement {
    return [halvings]<class T>(Trial<T>& trial) {
      trial.at_most("true", T(1), T(2), {2, 1});
      if (surely_less(T(1), 1 + pow(T(0.5), T(halvings))))
        trial.at_most("false", T(2), T(1), {2, 1});
    };
  };
  EXPECT_EQ(run(proof({.statement = false_if_above(400)})).verdict, Verdict::kRefuted);
  EXPECT_EQ(run(proof({.statement = false_if_above(4000)})).verdict, Verdict::kInconclusive);
}

}  // namespace
}  // namespace lemmata::test
