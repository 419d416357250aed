#include "lemmata/language/tactics/descent.hpp"

#include "lemmata/language/core/terms/calculus.hpp"

namespace lemmata::language {
namespace {

constexpr int kMostDescentSteps = 150;
constexpr int kMostCorrections = 12;

Span value_at(Term term, const Place& place) {
  const Encloser at_place(std::vector<Span>(place.begin(), place.end()));
  return at_place(term);
}

/// The gradient in the real variables, without the parts that would lead out of the box if it were
/// followed with this sign.
Place direction(const Goal& goal, Term term, const Place& place, double sign) {
  Place result(place.size());
  for (const int i : free_variables(term->uses, goal.box)) {
    const Span slope = value_at(derivative(term, i), place);
    if (goal.box[i].integer || !slope.is_bounded()) continue;
    const double part = sign * slope.midpoint();
    const Span range = goal.box[i].span();
    if (part > 0 ? place[i] < range.high : place[i] > range.low) result[i] = part;
  }
  return result;
}

void move_along(const Box& box, Place& place, const Place& way, double distance) {
  for (std::size_t i = 0; i < place.size(); ++i) {
    const double x = place[i] + distance * way[i];
    if (std::isfinite(x)) place[i] = std::clamp(x, box[i].span().low, box[i].span().high);
  }
}

/// Newton's steps onto the given facts that fail. Returns whether all of them hold in the end.
bool restore(const Goal& goal, Place& place) {
  for (int correction = 0; correction < kMostCorrections; ++correction) {
    const auto failing = std::ranges::find_if(goal.given, [&place](const Fact& fact) {
      return !fact.holds_on(value_at(fact.term, place));
    });
    if (failing == goal.given.end()) return true;
    const Span value = value_at(failing->term, place);
    const Place way = direction(goal, failing->term, place, 1);
    double squared_norm = 0;
    for (const double part : way) squared_norm += part * part;
    move_along(goal.box, place, way, (2 * value.width() - value.low) / squared_norm);
  }
  return false;
}

}  // namespace

Place descend(const Goal& goal, Place start) {
  if (!restore(goal, start)) return start;
  const Term g = goal.wanted.term;
  double distance = 0.01;
  for (int step = 0; step < kMostDescentSteps && distance > 1e-14; ++step) {
    Place next = start;
    move_along(goal.box, next, direction(goal, g, start, -1), distance);
    const bool better = restore(goal, next) && value_at(g, next).high < value_at(g, start).high;
    if (better) start = next;
    distance *= better ? 2 : 0.25;
  }
  return start;
}

}  // namespace lemmata::language
