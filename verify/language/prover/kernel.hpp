#pragma once

// The rules of proof. A verdict of `proved` rests on them, on goal.hpp, terms/ and the evaluator
// that makes the terms, and on nothing that the search does.

#include <memory>
#include <optional>
#include <vector>

#include "lemmata/language/prover/goal.hpp"

namespace lemmata::language {

/// Below, g is the wanted term, x the step's variable, h the step's given fact, and t its term.
enum class Rule {
  kEnclose,   ///< An enclosure of g has the sign: the plain one, or Taylor's of `order`.
  kSplit,     ///< x ≤ t, and x ≥ t.
  kMonotone,  ///< An enclosure of ∂g/∂x has one sign, so the least g is at an end of x's range.
  kPin,       ///< Writes in the variables that have one value.
  kWiden,     ///< Drops an end of x's range.
  kInvert,    ///< x = 1/u, for a range that runs from above 0 to infinity.
  kForget,    ///< Drops h.
  kSwap,      ///< Assumes the opposite of what is wanted, and wants the opposite of h.
  kCombine,   ///< g − t·h ≥ 0, for a number t.
  kSolve,     ///< h is factor·(x − t) or factor·(t − x): makes x range over its side of t.
  kCases,     ///< t ≥ 0, and t ≤ 0.
  kBranch,    ///< The two branches of t, which is an abs, a min, a max or an if.
  kFraction,  ///< t is floor(u): replaces it by u − r, for a new variable r in [0, 1).
  kRewrite,   ///< g and t have the same normal form.
  kParts,     ///< g is a sum, product, quotient or power of terms that have the sign.
  kPowers,    ///< g is a − b, with a ≥ 0 and a^order ≥ b^order.
  kLogs,      ///< g is a − b, with both positive and log a ≥ log b.
  kDerivative,  ///< g has the sign at an end of x's range, or in the limit, and rises from there.
  /// g has the sign at x = t and rises from there: at order 1 both ways, by its slope; at order 2
  /// by convexity; at order 0 one way, for an x on that side of t.
  kValley,
  kBowl,  ///< g has the sign at `point`, is flat there, and has a positive definite Hessian.
};

struct Step {
  Rule rule = Rule::kEnclose;
  int variable = 0;
  int fact = 0;
  int order = 0;
  bool upper = false;     ///< The step concerns x's upper end, or the side below h's root.
  bool strictly = false;  ///< The strictness comes from the slope, or from the second summand.
  bool precise = false;   ///< Multiprecision intervals, not doubles.
  Term term;
  Term factor;
  std::vector<Term> point;
};

using Premises = std::optional<std::vector<Goal>>;

/// Goals that imply `goal` by this step, or none if the step does not apply.
Premises premises_of(const Goal& goal, const Step& step);

struct Inference;

/// The record of a proof: a step, and a proof of each of its premises. Null is no proof.
using Proof = std::shared_ptr<const Inference>;

struct Inference {
  Step step;
  std::vector<Proof> premises;
};

/// Replays the proof, and calls `accepted` with each step that the kernel accepts.
bool check_proof(const Goal& goal, const Proof& proof,
                 const std::function<void(const Goal&, const Step&)>& accepted);

}  // namespace lemmata::language
