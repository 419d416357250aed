#include "lemmata/language/kernel/rules/instance.hpp"

#include <bit>

namespace lemmata::language::rule {
namespace {

/// Whether variable i of the lemma is that of the goal, with its range.
bool is_kept(const Instance& step, const Goal& goal, int i) {
  if (step.point[i] != variable(i)) return false;
  const Range& theirs = step.lemma.box[i];
  const Range& ours = goal.box.at(i);
  return theirs.low == ours.low && theirs.high == ours.high && theirs.integer == ours.integer;
}

bool is_well_formed(const Instance& step, const Goal& goal) {
  const Goal& lemma = step.lemma;
  if (step.point.size() != lemma.box.size() || lemma.box.size() > kMostVariables) return false;
  if (std::cmp_greater(std::bit_width(lemma.uses()), lemma.box.size())) return false;
  for (int i = 0; i < std::ssize(lemma.box); ++i) {
    if (is_kept(step, goal, i)) continue;
    const Range& range = lemma.box[i];
    if (range.integer) return false;
    for (const Term end : {range.low.at, range.high.at}) {
      if (end && !is_number(end)) return false;
    }
  }
  return lemma.wanted.sign != Sign::kZero;
}

}  // namespace

std::vector<Fact> Instance::conditions(const Goal& goal) const {
  std::vector<Fact> all;
  for (int i = 0; i < std::ssize(point); ++i) {
    for (const bool upper : {false, true}) {
      if (lemma.box[i].end(upper).at && !is_kept(*this, goal, i))
        all.push_back(inside(lemma.box[i], upper, point[i]));
    }
  }
  for (const Fact& fact : lemma.given) {
    const Term term = at_point(fact.term, point);
    if (fact.sign == Sign::kZero) all.push_back({negative(term)});
    all.push_back({term, fact.is_strict() ? Sign::kPositive : Sign::kNonNegative});
  }
  return all;
}

Premises Instance::premises(const Goal& goal) const {
  if (!is_well_formed(*this, goal)) return std::nullopt;
  const Term conclusion = at_point(lemma.wanted.term, point);
  std::vector<Goal> all{goal, lemma};
  all.front().given.push_back({conclusion, lemma.wanted.sign});
  for (const Fact& condition : conditions(goal)) all.push_back(wanting(goal, condition));
  for (const Term coordinate : point) require_defined(all, goal, coordinate);
  for (const Fact& fact : lemma.given) require_defined(all, goal, at_point(fact.term, point));
  require_defined(all, goal, conclusion);
  return all;
}

}  // namespace lemmata::language::rule
