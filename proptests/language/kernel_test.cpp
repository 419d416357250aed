#include "lemmata/language/prover/kernel.hpp"

#include <gtest/gtest.h>

#include "lemmata/language/prover/bisection.hpp"
#include "lemmata/language/prover/prover.hpp"

namespace lemmata::language {
namespace {

Box closed(int low, int high) { return {{{low, false}, {high, false}, false, variable(0)}}; }

Proof proof_of(const Goal& goal) {
  return search_proof(goal,
                      {2'000'000, [] {}, [](const std::vector<Term>& /*point*/, bool /*stuck*/) {}})
      .proof;
}

bool accepts(const Goal& goal, const Proof& proof) {
  return check_proof(goal, proof, [](const Goal& /*goal*/, const Step& /*step*/) {});
}

/// Whether the step applies, and every premise can then be proved.
bool leads_to_a_proof(const Goal& goal, const Step& step) {
  const Premises premises = premises_of(goal, step);
  return premises &&
         std::ranges::all_of(*premises, [](const Goal& g) { return accepts(g, proof_of(g)); });
}

TEST(Kernel, AProofDoesNotCarryOverToAFalseTwin) {
  const TermPool pool;
  const Term x = variable(0);
  const Term g = make(fn::kExp, x) - (1 + x);
  const Proof proof = proof_of({closed(-1, 2), {}, {g}});
  EXPECT_TRUE(accepts({closed(-1, 2), {}, {g}}, proof));
  EXPECT_FALSE(accepts({closed(-1, 2), {}, {g, Sign::kPositive}}, proof));
  EXPECT_FALSE(accepts({closed(-1, 2), {}, {g - Term(Rational(1e-40))}}, proof));
  EXPECT_FALSE(accepts({closed(-1, 2), {}, {g}}, infer(proof->step)));
}

TEST(Kernel, ADerivativeSaysNothingAcrossAPoleOrAJump) {
  const TermPool pool;
  const Term x = variable(0);
  EXPECT_TRUE(leads_to_a_proof({closed(-2, -1), {}, {-1 / x}}, {.rule = Rule::kDerivative}));
  for (const Rule rule : {Rule::kDerivative, Rule::kMonotone}) {
    EXPECT_FALSE(leads_to_a_proof({closed(-1, 1), {}, {-1 / x}}, {.rule = rule}));
    EXPECT_FALSE(
        leads_to_a_proof({closed(0, 2), {}, {x - 2 * make(fn::kFloor, x)}}, {.rule = rule}));
  }
}

TEST(Kernel, RewritingKeepsSignsAndDomains) {
  const TermPool pool;
  const Term x = variable(0);
  const Goal goal{closed(-1, 1), {}, {x}};
  for (const Term wrong :
       {make(fn::kSqrt, x * x), pow(make(fn::kSqrt, x), 2), make(fn::kExp, make(fn::kLog, x))}) {
    EXPECT_FALSE(leads_to_a_proof(goal, {.rule = Rule::kRewrite, .term = wrong}));
  }
  EXPECT_TRUE(leads_to_a_proof({closed(0, 1), {}, {x}},
                               {.rule = Rule::kRewrite, .term = make(fn::kSqrt, x * x)}));
}

}  // namespace
}  // namespace lemmata::language
