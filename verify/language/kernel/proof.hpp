#pragma once

#include <memory>
#include <variant>

#include "lemmata/language/kernel/rules/algebra.hpp"
#include "lemmata/language/kernel/rules/derivatives.hpp"
#include "lemmata/language/kernel/rules/enclosures.hpp"
#include "lemmata/language/kernel/rules/instance.hpp"
#include "lemmata/language/kernel/rules/logic.hpp"
#include "lemmata/language/kernel/rules/ranges.hpp"
#include "lemmata/language/kernel/rules/subdivision.hpp"

namespace lemmata::language {

/// Every rule that there is.
using Step =
    std::variant<rule::Enclosure, rule::TaylorForm, rule::SignOfConstant, rule::Split, rule::Pin,
                 rule::Widen, rule::Reciprocal, rule::Solve, rule::EliminateFloor, rule::Weakening,
                 rule::Contraposition, rule::Multiplier, rule::SignCases, rule::Branches,
                 rule::Rewrite, rule::Parts, rule::Powers, rule::Logarithms, rule::Monotonicity,
                 rule::RiseFromEnd, rule::MinimumOnLine, rule::ConvexMinimum, rule::Subdivision,
                 rule::Instance>;

/// Goals that imply `goal` by this step, or none if the step does not apply.
Premises premises_of(const Goal& goal, const Step& step);

struct Inference;

/// What a search offers as a proof: a step, and a proof of each of its premises. Null is none.
/// Anyone can make one, and it shows nothing until check_proof has replayed it.
using ProofTree = std::shared_ptr<const Inference>;

struct Inference {
  Step step;
  std::vector<ProofTree> premises;
};

ProofTree infer(const Step& step, std::vector<ProofTree> premises = {});

/// The number of its steps, or none if it does not prove the goal. Each cell of a subdivision
/// counts as one. A lemma is checked only once.
std::optional<std::int64_t> check_proof(const Goal& goal, const ProofTree& proof);

}  // namespace lemmata::language
