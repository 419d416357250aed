#include "lemmata/language/prover/touches.hpp"

#include "lemmata/language/prover/bisection.hpp"
#include "lemmata/language/terms/calculus.hpp"
#include "lemmata/language/terms/normal_form.hpp"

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

class Climber {
 public:
  explicit Climber(const Attempt& attempt) : attempt_(attempt) {}

  Proof from_flat_end(const Goal& goal, int i, bool upper, int depth) {
    const int order = flatness(goal, i, upper);
    if (order == 0) return nullptr;
    const End& end = goal.box[i].end(upper);
    const std::vector<Step> climb(order, {.rule = Rule::kDerivative,
                                          .variable = i,
                                          .upper = upper,
                                          .strictly = goal.wanted.is_strict()});
    if (Proof proof = attempt_(goal, climb, std::max(depth - 1, 0))) return proof;
    const double width = std::min(goal.box[i].span().width(), 4 * (1 + end.at->span.magnitude()));
    bool near_end_proved = false;
    for (const double share : {0x1p-1, 0x1p-2, 0x1p-4, 0x1p-7, 0x1p-12, 0x1p-20}) {
      if (!std::isfinite(width) || depth == 0) break;
      const Step cut = cut_beside(i, end.at, !upper, share * width);
      Proof proof = inside_cuts(goal, {&cut, 1}, climb, 0, depth, near_end_proved);
      if (near_end_proved) return proof;
    }
    return nullptr;
  }

  Proof from_bowl(const Goal& goal, const std::vector<int>& free, const std::vector<Term>& point,
                  int depth) {
    bool bottom_proved = false;
    for (const double radius : {1e300, 1.0, 0x1p-2, 0x1p-4, 0x1p-7}) {
      std::vector<Step> cuts;
      for (const int i : free) {
        for (const bool above : {false, true}) {
          if (radius <= 1) cuts.push_back(cut_beside(i, point[i], above, radius));
        }
      }
      Proof proof =
          inside_cuts(goal, cuts, {{.rule = Rule::kBowl, .point = point}}, 0, depth, bottom_proved);
      if (bottom_proved) return proof;
    }
    return nullptr;
  }

 private:
  /// Proves the piece of the box that `cuts` leave by `steps`, and the pieces cut off by any means.
  /// Each cut is a kSplit whose `upper` says which half is kept.
  Proof inside_cuts(const Goal& goal, std::span<const Step> cuts, const std::vector<Step>& steps,
                    int inner_depth, int depth, bool& inner_proved) {
    if (cuts.empty()) {
      Proof proof = attempt_(goal, steps, inner_depth);
      inner_proved = proof != nullptr;
      return proof;
    }
    if (!is_interior(cuts[0].term, goal.box[cuts[0].variable])) {
      return inside_cuts(goal, cuts.subspan(1), steps, inner_depth, depth, inner_proved);
    }
    const Premises halves = premises_of(goal, cuts[0]);
    if (!halves) return nullptr;
    const int kept = cuts[0].upper ? 1 : 0;
    std::vector<Proof> proofs(2);
    proofs[kept] =
        inside_cuts((*halves)[kept], cuts.subspan(1), steps, inner_depth, depth, inner_proved);
    if (proofs[kept]) proofs[1 - kept] = attempt_((*halves)[1 - kept], {}, depth);
    return proofs[1 - kept] ? infer(cuts[0], std::move(proofs)) : nullptr;
  }

  static Step cut_beside(int i, Term at, bool above, double distance) {
    const double cut = at->span.low + (above ? distance : -distance);
    return {.rule = Rule::kSplit, .variable = i, .upper = !above, .term = Term(Rational(cut))};
  }

  const Attempt& attempt_;
};

}  // namespace

Proof around_touches(const Goal& goal, const std::vector<Place>& hints, int depth,
                     const Attempt& attempt) {
  const std::vector<int> free = free_variables(goal.wanted.term->uses, goal.box);
  Climber climber(attempt);
  for (const Place& hint : hints) {
    const std::optional<std::vector<Term>> point = touching_point(goal, hint);
    if (!point) continue;
    if (free.size() > 1) {
      if (Proof proof = climber.from_bowl(goal, free, *point, depth)) return proof;
    } else if (free.size() == 1 && is_interior((*point)[free[0]], goal.box[free[0]])) {
      const Step cut{.rule = Rule::kSplit, .variable = free[0], .term = (*point)[free[0]]};
      return attempt(goal, {&cut, 1}, depth);
    }
  }
  for (const int i : free) {
    for (const bool upper : {false, true}) {
      if (Proof proof = climber.from_flat_end(goal, i, upper, depth)) return proof;
    }
  }
  return nullptr;
}

}  // namespace lemmata::language
