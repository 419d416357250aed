#include "lemmata/language/tactics/ordering.hpp"

#include "lemmata/language/core/terms/normal_form.hpp"

namespace lemmata::language {
namespace {

constexpr int kLevels = 3;

constexpr std::size_t kMostMonomials = 40;
constexpr Exponent kHighestOrderedDegree = 8 * kWhole;

using Continuation = std::function<ProofTree(const Goal&)>;

ProofTree by_enclosure(const Goal& goal) { return if_closed(goal, rule::Enclosure{}); }

/// The step, with `next` for its first premise and an enclosure for each of the others.
ProofTree take(const Goal& goal, const Step& step, const Continuation& next) {
  const Premises premises = premises_of(goal, step);
  if (!premises) return nullptr;
  std::vector<ProofTree> proofs;
  for (const Goal& premise : *premises) {
    proofs.push_back(proofs.empty() ? next(premise) : by_enclosure(premise));
    if (!proofs.back()) return nullptr;
  }
  return infer(step, std::move(proofs));
}

ProofTree order(const Goal& goal, const std::vector<int>& free, int levels);

ProofTree order_pair(const Goal& goal, const std::vector<int>& free, int i, int j, int levels) {
  const rule::SignCases cases{variable(i) - variable(j)};
  const Premises sides = premises_of(goal, cases);
  std::vector<ProofTree> proofs;
  for (const Goal& side : *sides) {
    const bool first = proofs.empty();
    const rule::Solve solve{.variable = first ? i : j,
                            .fact = static_cast<int>(goal.given.size()),
                            .upper = false,
                            .root = variable(first ? j : i),
                            .factor = 1};
    proofs.push_back(
        take(side, solve, [&](const Goal& solved) { return order(solved, free, levels - 1); }));
    if (!proofs.back()) return nullptr;
  }
  return infer(cases, std::move(proofs));
}

ProofTree order(const Goal& goal, const std::vector<int>& free, int levels) {
  for (const int i : free) {
    if (!goal.box[i].high.at) continue;
    return take(goal, rule::Widen{i, true},
                [&](const Goal& wider) { return order(wider, free, levels); });
  }
  NormalForm normal(goal.box);
  const Term expanded = normal.term_of(normal.of(goal.wanted.term));
  if (Encloser(goal.box).is_non_negative(expanded)) {
    return take(goal, rule::Rewrite{expanded}, by_enclosure);
  }
  for (const int i : free) {
    for (const int j : free) {
      if (levels == 0 || j >= i) continue;
      if (ProofTree proof = order_pair(goal, free, i, j, levels)) return proof;
    }
  }
  return nullptr;
}

}  // namespace

ProofTree by_ordering(ProofSearch& /*search*/, const Goal& goal, int /*depth*/) try {
  const std::vector<int> free = free_variables(goal.wanted.term->uses, goal.box);
  if (free.size() < 2 || free.size() > 3 || !goal.given.empty() || !goal.wanted.term->total)
    return nullptr;
  if (std::ranges::any_of(free, [&goal](int i) { return goal.box[i].span().low < 0; }))
    return nullptr;

  NormalForm normal(goal.box);
  const Polynomial& p = normal.of(goal.wanted.term);
  const auto is_small = [](const auto& part) {
    Exponent degree = 0;
    for (const auto& factor : part.first) {
      if (factor.first->op != Op::kVariable) return false;
      degree += factor.second;
    }
    return degree <= kHighestOrderedDegree;
  };
  if (p.parts.size() > kMostMonomials || !std::ranges::all_of(p.parts, is_small)) return nullptr;
  return order(goal, free, kLevels);
} catch (const Unevaluable&) {
  return nullptr;
}

}  // namespace lemmata::language
