#include <gtest/gtest.h>

#include "language/claims.hpp"
#include "lemmata/language/kernel/infimum.hpp"
#include "lemmata/language/kernel/theorem.hpp"
#include "lemmata/language/tactics/search.hpp"

namespace lemmata::language {
namespace {

static_assert(!std::is_default_constructible_v<Theorem> && !std::is_aggregate_v<Theorem>);

Box closed(int low, int high) { return {{{low, false}, {high, false}, false, variable(0)}}; }

ProofTree proof_of(const Goal& goal) { return search_proof(goal, {kBillion / 50}).proof; }

std::shared_ptr<const Problem> statement(const std::string& text, const std::string& range) {
  return parse_problem(test::typed_text(text, {range}), true);
}

/// Answers every goal alike, except those of one purpose, for which it searches.
class Bluffer : public Prover {
 public:
  Bluffer(ProofTree answer, Purpose honest) : answer_(std::move(answer)), honest_(honest) {}

  ProofTree prove(const Goal& goal, Purpose purpose) override {
    return purpose == honest_ ? proof_of(goal) : answer_;
  }
  void fail_at(const std::vector<Term>& point) override { failure = to_text(point[0]); }

  std::string failure;

 private:
  ProofTree answer_;
  Purpose honest_;
};

TEST(Kernel, AProofDoesNotCarryOverToAFalseTwin) {
  const TermPool pool;
  const Term x = variable(0);
  const Term g = make(fn::kExp, x) - (1 + x);
  const ProofTree proof = proof_of({closed(-1, 2), {}, {g}});
  EXPECT_TRUE(check_proof({closed(-1, 2), {}, {g}}, proof));
  EXPECT_FALSE(check_proof({closed(-1, 2), {}, {g, Sign::kPositive}}, proof));
  EXPECT_FALSE(check_proof({closed(-1, 2), {}, {g - Term(Rational(1e-40))}}, proof));
  EXPECT_FALSE(check_proof({closed(-1, 2), {}, {g}}, infer(proof->step)));
}

TEST(Kernel, NoAnswerOfASearchMakesATheoremOfWhatIsFalseOrUndefined) {
  const TermPool pool;
  using enum Prover::Purpose;
  for (const Prover::Purpose honest : {kEmptiness, kDefinedness, kTruth}) {
    Bluffer prover(infer(rule::Enclosure{}), honest);
    EXPECT_FALSE(Theorem::on_box(*statement("x^2 >= x", "x in [0, 2]"), prover));
    EXPECT_FALSE(Theorem::on_box(*statement("sqrt(x) >= 0", "x in [-1, 2]"), prover));
    EXPECT_FALSE(Theorem::row_by_row(*statement("2^n != n^2", "n in 3..9"), prover));
    EXPECT_EQ(prover.failure, "4");
  }
}

TEST(Kernel, ATheoremKeepsACertificateThatOutlivesItsPool) {
  std::optional<Theorem> theorem;
  {
    const TermPool pool;
    Bluffer prover(nullptr, Prover::Purpose::kTruth);
    theorem = Theorem::on_box(*statement("exp(x) >= 1 + x", "x in R"), prover);
  }
  ASSERT_TRUE(theorem && !theorem->is_vacuous());
  const TermPool pool(theorem->terms());
  ASSERT_EQ(theorem->certificate().size(), 1);
  const auto& [goal, proof] = theorem->certificate()[0];
  EXPECT_EQ(check_proof(goal, proof), theorem->steps());
}

TEST(Kernel, NoCallMakesTheBoundsOfAnInfimumWrong) {
  const TermPool pool;
  const Term x = variable(0);
  const Box open_at_two{{{0, false}, {2, true}, false, x}};
  Infimum infimum({{open_at_two, make(Op::kLessEqual, 1, x), x * x - 6 * x}}, 1);
  for (const int outside : {0, 2, 3}) infimum.attain(0, {outside}, false);
  EXPECT_EQ(infimum.high(), kInfinity);
  infimum.attain(0, {1}, false);
  EXPECT_EQ(infimum.high(), -5);

  const ProofTree bluff = infer(rule::Enclosure{});
  const std::vector<Infimum::Piece> halves = infimum.split(0, {0, 1});
  EXPECT_FALSE(infimum.discard(halves[1], bluff));
  infimum.raise(-7, [](const Goal& /*goal*/) { return infer(rule::Enclosure{}); });
  infimum.narrow(halves[1], rule::Monotonicity{0, false});
  infimum.enclose(halves[1], 1);
  EXPECT_EQ(infimum.low(), -kInfinity);
  infimum.enclose(halves[0], 0);
  infimum.narrow(halves[1], rule::Monotonicity{0, true});
  infimum.enclose(halves[1], 0);
  EXPECT_EQ(infimum.low(), -8);
}

}  // namespace
}  // namespace lemmata::language
