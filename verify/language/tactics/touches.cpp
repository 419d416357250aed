#include "lemmata/language/tactics/touches.hpp"

#include "lemmata/language/core/terms/calculus.hpp"
#include "lemmata/language/core/terms/normal_form.hpp"
#include "lemmata/language/tactics/bisection.hpp"

namespace lemmata::language {
namespace {

constexpr int kFlattestTouch = 14;

/// How many of the term and its derivatives vanish at an end of variable i's range.
int flatness(const Goal& goal, int i, bool upper) {
  const Term end = goal.box[i].end(upper).at;
  NormalForm normal(goal.box);
  int order = 0;
  for (Term next = goal.wanted.term; end && order < kFlattestTouch; next = derivative(next, i)) {
    const Term value = limit(next, i, end, 0).value;
    if (!value || value->op == Op::kUndefined || !next->depends_on(i)) break;
    if (!Encloser(goal.box)(value).contains_zero() || !normal.is_zero(value)) break;
    ++order;
  }
  return order;
}

/// A cut at some distance from a point. The half that holds the point is the inner one.
struct Cut {
  rule::Split split;
  int inner;

  Cut(int i, Term point, bool above, double distance)
      : split{i, Term(Rational(point->span.low + (above ? distance : -distance)))},
        inner(above ? 0 : 1) {}
};

/// Proves the piece of the box that the cuts leave by `steps` alone, and then the pieces that they
/// cut off by any means.
ProofTree inside_cuts(ProofSearch& search, const Goal& goal, std::span<const Cut> cuts,
                      const Tactic& steps, int depth, bool& inner_proved) {
  if (cuts.empty()) {
    ProofTree proof = steps(search, goal, 0);
    inner_proved = proof != nullptr;
    return proof;
  }
  const auto& [split, inner] = cuts.front();
  if (!is_interior(split.at, goal.box[split.variable]))
    return inside_cuts(search, goal, cuts.subspan(1), steps, depth, inner_proved);
  const Premises halves = split.premises(goal);
  if (!halves) return nullptr;
  std::vector<ProofTree> proofs(2);
  proofs[inner] =
      inside_cuts(search, (*halves)[inner], cuts.subspan(1), steps, depth, inner_proved);
  if (proofs[inner]) proofs[1 - inner] = search.prove((*halves)[1 - inner], depth);
  return proofs[1 - inner] ? infer(split, std::move(proofs)) : nullptr;
}

ProofTree from_flat_end(ProofSearch& search, const Goal& goal, int i, bool upper, int depth) {
  const int order = flatness(goal, i, upper);
  if (order == 0) return nullptr;
  const End& end = goal.box[i].end(upper);
  const Tactic climb =
      in_a_row(std::vector<Step>(order, rule::RiseFromEnd{i, upper, goal.wanted.is_strict()}));
  if (ProofTree proof = climb(search, goal, std::max(depth - 1, 0))) return proof;
  const double width = std::min(goal.box[i].span().width(), 4 * (1 + end.at->span.magnitude()));
  bool near_end_proved = false;
  for (const double share : {0x1p-1, 0x1p-2, 0x1p-4, 0x1p-7, 0x1p-12, 0x1p-20}) {
    if (!std::isfinite(width) || depth == 0) break;
    const Cut cut(i, end.at, !upper, share * width);
    ProofTree proof = inside_cuts(search, goal, {&cut, 1}, climb, depth, near_end_proved);
    if (near_end_proved) return proof;
  }
  return nullptr;
}

ProofTree from_minimum(ProofSearch& search, const Goal& goal, const std::vector<int>& free,
                       const std::vector<Term>& point, int depth) {
  const Tactic convexity = then(rule::ConvexMinimum{point});
  bool bottom_proved = false;
  for (const double radius : {1e300, 1.0, 0x1p-2, 0x1p-4, 0x1p-7}) {
    // The Hessian is written out.
    search.spend(50 * cost_of(goal.wanted.term) * std::ssize(free) * std::ssize(free));
    std::vector<Cut> cuts;
    for (const int i : free) {
      for (const bool above : {false, true}) {
        if (radius <= 1) cuts.emplace_back(i, point[i], above, radius);
      }
    }
    ProofTree proof = inside_cuts(search, goal, cuts, convexity, depth, bottom_proved);
    if (bottom_proved) return proof;
  }
  return nullptr;
}

}  // namespace

ProofTree around_touches(ProofSearch& search, const Goal& goal, int depth) {
  const std::vector<int> free = free_variables(goal.wanted.term->uses, goal.box);
  for (const Place& hint : search.knowledge(goal).probe.touches) {
    const std::optional<std::vector<Term>> point = touching_point(goal, hint);
    if (!point) continue;
    if (free.size() > 1) {
      if (ProofTree proof = from_minimum(search, goal, free, *point, depth)) return proof;
    } else if (free.size() == 1 && is_interior((*point)[free[0]], goal.box[free[0]])) {
      return then(rule::Split{free[0], (*point)[free[0]]})(search, goal, depth);
    }
  }
  for (const int i : free) {
    for (const bool upper : {false, true}) {
      if (ProofTree proof = from_flat_end(search, goal, i, upper, depth)) return proof;
    }
  }
  return nullptr;
}

}  // namespace lemmata::language
