#pragma once

// The rules that rest on the mean value theorem. g′ is ∂g/∂x. Each needs g and g′ to be defined
// along whole segments in the direction of x, on which the facts that depend on x may not hold.

#include "lemmata/language/kernel/rules/rule.hpp"

namespace lemmata::language::rule {

/// If: x's range has this end, and enclosures show that g and g′ are defined on the closed box, and
/// that g does not fall away from the end.
/// From: the goal at that end, with only those facts about x that do not rise away from it. The
/// sign need not be strict there if the end is open and g rises strictly. Sound: moving x to the
/// end keeps those facts, and does not raise g.
struct Monotonicity {
  int variable;
  bool upper;

  [[nodiscard]] Premises premises(const Goal& goal) const;
};

/// If: g has a finite limit L at this end of x's range, which may be infinite. With `strictly`, the
/// end is open.
/// From: g does not fall away from the end, or with `strictly` rises, inside the range; L ≥ 0,
/// which then need not be strict; that what the limit rests on is defined; and that g and g′ are.
/// Sound: g ≥ L on the range, and g > L with `strictly`.
struct RiseFromEnd {
  int variable;
  bool upper;
  bool strictly = false;

  [[nodiscard]] Premises premises(const Goal& goal) const;
};

/// If: `at` does not depend on x.
/// From: that g rises away from `at`, as `reason` says; g ≥ 0 at `at`; that `at` lies in x's range;
/// and that g, g′ and g″ as far as it is used are defined.
/// Sound: on the segment from `at` to x, g is least at `at`.
struct MinimumOnLine {
  enum class Reason {
    kRisesAbove,  ///< g′ ≥ 0, and x ≥ at.
    kFallsBelow,  ///< g′ ≤ 0, and x ≤ at.
    kSlope,       ///< g′·(x − at) ≥ 0.
    kConvexity,   ///< g″ ≥ 0, and g′ = 0 at `at`.
  };

  int variable;
  Term at;
  Reason reason;

  [[nodiscard]] bool is_one_sided() const { return reason <= Reason::kFallsBelow; }
  [[nodiscard]] Premises premises(const Goal& goal) const;
};

/// If: `point` is made of numbers, and on the least box that holds it and the goal's, enclosures
/// show that g and its gradient are defined and its Hessian is positive definite.
/// From: g ≥ 0 at the point, and that the gradient is 0 there.
/// Sound: g is convex on that box, so a stationary point is its minimum.
struct ConvexMinimum {
  std::vector<Term> point;

  [[nodiscard]] Premises premises(const Goal& goal) const;
};

}  // namespace lemmata::language::rule
