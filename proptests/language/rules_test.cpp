// Each rule of the kernel, with random steps on false goals. If a rule is sound, a false goal
// leaves a false premise. A goal is judged at the points of a grid, exactly, and by the prover.

#include <random>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "lemmata/language/core/terms/precise.hpp"
#include "lemmata/language/kernel/proof.hpp"
#include "lemmata/language/tactics/search.hpp"
#include "support/property.hpp"

namespace lemmata::language {
namespace {

/// Goals and steps over few small numbers, so that ends, roots, poles and corners often coincide.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  int below(std::size_t count) { return static_cast<int>(engine_() % count); }
  bool coin() { return below(2) == 0; }
  Term number() { return below(5) == 0 ? Term(Rational(2 * below(4) - 3, 2)) : below(5) - 2; }
  int index() { return below(4) == 0 ? 1 : 0; }

  Term term(int depth) {
    if (depth == 0) return below(4) == 0 ? number() : variable(index());
    const Term a = term(depth - 1);
    const Term b = coin() ? number() : term(below(depth));
    const std::array<Term, 20> all{a,
                                   -a,
                                   a + b,
                                   a + b,
                                   a - b,
                                   a - b,
                                   b - a,
                                   a * b,
                                   a * b,
                                   b / a,
                                   pow(a, 2),
                                   pow(a, 2) - b,
                                   b - pow(a, 2),
                                   pow(a, 3),
                                   make(fn::kAbs, a),
                                   make(fn::kSqrt, a),
                                   make(fn::kFloor, a),
                                   make(coin() ? fn::kExp : fn::kLog, a),
                                   make(coin() ? Op::kMin : Op::kMax, a, b),
                                   make(Op::kIf, make(Op::kLess, a, b), variable(0), b)};
    return all[below(all.size())];
  }

  Term part_of(const Goal& goal) {
    const std::vector<Term> parts = subterms(goal.wanted.term);
    return below(4) == 0 ? term(1) : parts[below(parts.size())];
  }

  Goal goal() {
    Goal goal{{range(0), range(1)},
              {},
              {term(1 + below(3)), coin() ? Sign::kPositive : Sign::kNonNegative}};
    // A goal that fails at one point alone shows a step that loses that point.
    if (below(4) == 0) goal.wanted = {pow(variable(0) - number(), 2), Sign::kPositive};
    while (coin() && goal.given.size() < 2)
      goal.given.push_back({term(below(2)) - number(), static_cast<Sign>(below(3))});
    return goal;
  }

  /// Of the rule with this number in Step.
  Step step(std::size_t kind, Goal& goal) {
    if (goal.given.empty() && coin()) goal.given.push_back({term(1)});
    const int i = index();
    const int fact = goal.given.empty() ? -1 : below(goal.given.size());
    const Term g = goal.wanted.term;
    const Term root = below(3) == 0 ? term(below(2)) : number();
    const Term extra = term(1);
    const std::array<Term, 6> rewritten{term(2),
                                        make(fn::kAbs, g),
                                        pow(make(fn::kSqrt, g), 2),
                                        make(fn::kExp, make(fn::kLog, g)),
                                        g * extra / extra,
                                        g + extra - extra};
    const std::array<Step, std::variant_size_v<Step>> all{
        rule::Enclosure{},
        rule::TaylorForm{below(4), coin()},
        rule::SignOfConstant{},
        rule::Split{i, root},
        rule::Pin{},
        rule::Widen{i, coin()},
        rule::Reciprocal{i},
        rule::Solve{i, fact, coin(), root, coin() ? number() : extra},
        rule::EliminateFloor{part_of(goal)},
        rule::Weakening{fact},
        rule::Contraposition{fact, coin()},
        rule::Multiplier{fact, root},
        rule::SignCases{part_of(goal)},
        rule::Branches{part_of(goal)},
        rule::Rewrite{rewritten[below(rewritten.size())]},
        rule::Parts{coin()},
        rule::Powers{below(5) - 1},
        rule::Logarithms{},
        rule::Monotonicity{i, coin()},
        rule::RiseFromEnd{i, coin(), coin()},
        rule::MinimumOnLine{i, root, static_cast<rule::MinimumOnLine::Reason>(below(4))},
        rule::ConvexMinimum{{number(), number()}},
        subdivision(goal),
        instance(goal, kind + 1 == std::variant_size_v<Step>)};
    const Step& step = all.at(kind);
    if (const auto* solve = std::get_if<rule::Solve>(&step); solve && fact >= 0 && below(4) > 0) {
      const Term x = variable(i);
      goal.given[fact].term = solve->factor * (solve->upper ? root - x : x - root);
    }
    if (std::holds_alternative<rule::Subdivision>(step) && coin()) {
      // A slope is no reason to move to an end across a jump, or off an equation.
      const Term x = variable(0);
      goal.box[0] = {{-1, false}, {2, false}, false, x};
      goal.wanted.term = number() * x + number();
      if (coin()) goal.wanted.term = goal.wanted.term + number() * make(fn::kFloor, x);
      if (fact >= 0 && coin()) goal.given[fact] = {x - number(), Sign::kZero};
    }
    return step;
  }

 private:
  /// It has dice of its own, so that the other rules' steps do not depend on it.
  [[nodiscard]] rule::Subdivision subdivision(const Goal& goal) const {
    std::mt19937_64 copy = engine_;
    Dice dice(copy());
    CellTree tree{{CellTree::Leaf{}}};
    for (std::size_t node = 0; node < tree.nodes.size(); ++node) {
      const std::size_t next = tree.nodes.size();
      const int kind = next > 4 ? 0 : dice.below(4);
      if (kind <= 1) {
        tree.nodes[node] = CellTree::Leaf{tree.weights.size()};
        for (std::size_t k = 0; k <= goal.given.size(); ++k)
          tree.weights.push_back(dice.coin() ? 1 : dice.below(4) - 1);
      } else if (kind == 2) {
        const auto some = [&dice](int bits) {
          return static_cast<unsigned>(dice.below(1 << bits));
        };
        const unsigned to_low = some(2);
        const unsigned to_high = some(2) & ~to_low;
        tree.nodes[node] = CellTree::Face{to_low, to_high, dice.coin() ? ~0U : some(3), next};
        tree.nodes.resize(next + 1);
      } else {
        tree.nodes[node] = CellTree::Cut{dice.index(), dice.below(9) / 2.0 - 2, next};
        tree.nodes.resize(next + 2);
      }
    }
    return {std::make_shared<const CellTree>(std::move(tree))};
  }

  /// With `fitted`, the goal becomes the lemma at the point, as far as its wanted fact goes.
  rule::Instance instance(Goal& of, bool fitted) {
    if (!fitted) return {};
    rule::Instance step{goal(), {coin() ? variable(0) : term(1), coin() ? variable(1) : term(1)}};
    // A lemma that is plainly true leaves the side conditions to matter.
    const Range& first = step.lemma.box[0];
    if (!step.lemma.given.empty() && coin()) {
      const Fact& fact = step.lemma.given[0];
      step.lemma.wanted = fact.sign == Sign::kZero ? Fact{-fact.term} : fact;
    } else if (first.integer && coin()) {
      step.lemma.wanted = {variable(0) * (variable(0) - 1)};
    } else if (coin()) {
      step.lemma.wanted = inside(first, coin(), variable(0));
    }
    if (coin()) of.box = step.lemma.box;
    of.box[0].integer &= coin();
    if (below(4) > 0)
      of.wanted = {at_point(step.lemma.wanted.term, step.point), step.lemma.wanted.sign};
    // This is true of any term, since it says nothing where that is negative.
    if (below(8) == 0) step.lemma.wanted = {pow(make(fn::kSqrt, step.lemma.wanted.term), 2)};
    return step;
  }

  Range range(int i) {
    const int low = below(5) - 2;
    Range range{{low, coin()}, {low + below(4), coin()}, below(5) == 0, variable(i)};
    if (range.integer || range.is_point()) range.low.open = range.high.open = false;
    if (below(5) == 0) range.end(below(3) > 0) = {};
    return range;
  }

  std::mt19937_64 engine_;
};

/// None where the term is undefined, or too near 0 to tell.
std::optional<bool> holds_at(const Fact& fact, const std::vector<Term>& point) {
  const Term value = at_point(fact.term, point);
  const std::optional<int> sign = value->span.defined ? sign_of(value) : std::nullopt;
  return sign ? std::optional(fact.holds_on(*sign)) : std::nullopt;
}

/// Whether some point of a grid is a counterexample.
bool fails_on_grid(const Goal& goal, std::vector<Term> point = {}) {
  if (point.size() == goal.box.size()) {
    const auto is_met = [&](const Fact& fact) { return holds_at(fact, point) == true; };
    return holds_at(goal.wanted, point) == false && std::ranges::all_of(goal.given, is_met);
  }
  const Range& range = goal.box[point.size()];
  const bool matters = (goal.uses() & only(static_cast<int>(point.size()))) != 0;
  point.emplace_back();
  for (int quarters = -16; quarters <= 20; quarters += range.integer ? 4 : 1) {
    const Term x = point.back() = Term(Rational(quarters, 4));
    if (holds_at(inside(range, false, x), {}) != true ||
        holds_at(inside(range, true, x), {}) != true)
      continue;
    if (fails_on_grid(goal, point)) return true;
    if (!matters) break;
  }
  return false;
}

bool is_proved(const Goal& goal) {
  return check_proof(goal, search_proof(goal, {kBillion / 2000}).proof).has_value();
}

std::string text_of(const Goal& goal) {
  const auto fact_text = [](const Fact& fact) {
    constexpr std::array kSigns{">=", ">", "=="};
    return fmt::format("{} {} 0", to_text(fact.term),
                       kSigns.at(static_cast<std::size_t>(fact.sign)));
  };
  std::string text = fact_text(goal.wanted);
  for (const Fact& fact : goal.given) text += ", given " + fact_text(fact);
  for (const Range& range : goal.box) {
    text +=
        fmt::format("; {}{}, {}{}{}", range.low.open ? '(' : '[', range.span().low,
                    range.span().high, range.high.open ? ')' : ']', range.integer ? " in Z" : "");
  }
  return text;
}

/// A false goal whose premises by a step of this rule are all proved, if it meets one.
std::optional<std::string> unsound_step(std::size_t rule, Dice dice) {
  int false_goals = 0;
  int applied = 0;
  for (int trial = 0; trial < 12'000 && false_goals < 2000; ++trial) {
    const TermPool pool;
    Goal goal = dice.goal();
    const Step step = dice.step(rule, goal);
    if (step.index() != rule) return "the steps are out of order";
    try {
      const Premises premises = premises_of(goal, step);
      if (!premises) continue;
      ++applied;
      if (!fails_on_grid(goal)) continue;
      ++false_goals;
      const auto fails = [](const Goal& premise) { return fails_on_grid(premise); };
      if (std::ranges::none_of(*premises, fails) && std::ranges::all_of(*premises, is_proved))
        return text_of(goal);
    } catch (const Unevaluable&) {
      continue;  // The kernel takes no step.
    } catch (const std::out_of_range&) {
      continue;  // Nor does it about a fact that is not there.
    }
  }
  if (applied < 30) return fmt::format("the rule applied only {} times", applied);
  return std::nullopt;
}

class EveryRule : public testing::TestWithParam<std::size_t> {};

TEST_P(EveryRule, LeavesAFalseGoalAFalsePremise) {
  const auto property = [](Choices& choices) {
    return unsound_step(GetParam(), Dice(choices.integer(0, 1 << 30) + GetParam()));
  };
  EXPECT_TRUE(test::holds_for(1, property, false));
}

INSTANTIATE_TEST_SUITE_P(Rules, EveryRule,
                         testing::Range<std::size_t>(0, std::variant_size_v<Step>));

}  // namespace
}  // namespace lemmata::language
