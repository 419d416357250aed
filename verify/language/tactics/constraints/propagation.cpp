#include "lemmata/language/tactics/constraints/propagation.hpp"

#include "lemmata/language/core/terms/calculus.hpp"
#include "lemmata/language/tactics/bisection.hpp"
#include "lemmata/language/tactics/constraints/narrowing.hpp"
#include "lemmata/language/tactics/constraints/signed_factors.hpp"
#include "lemmata/language/tactics/constraints/solutions.hpp"
#include "lemmata/language/tactics/constraints/system.hpp"
#include "lemmata/language/tactics/planners.hpp"
#include "lemmata/language/tactics/signed_terms.hpp"

namespace lemmata::language {
namespace {

constexpr int kMostPropagations = 60;
constexpr int kMostNarrowings = 20;
constexpr Exponent kHighestRootSolved = 6 * kWhole;
constexpr double kShareOfABlowUp = 0.5;

ProofTree by_plain_enclosure(ProofSearch& /*search*/, const Goal& goal, int /*depth*/) {
  return if_closed(goal, rule::Enclosure{});
}

/// `next` gets the goal with this fact last among its given ones.
Tactic deriving(const Goal& goal, std::vector<Fact> from, const Fact& fact, Tactic for_fact,
                Tactic next) {
  return with(rule::Instance{{goal.box, std::move(from), fact}, own_point(goal)},
              {std::move(next), std::move(for_fact)});
}

/// If fact k is a·xⁿ + b = 0 in variable i: the step that solves it, or a case distinction on the
/// way. For a root r it is a·(x − r)·Σ xʲ·rⁿ⁻¹⁻ʲ, and Solve needs the sign of all but x − r.
std::optional<Step> step_to_root(const Goal& goal, int k, int i, NormalForm& normal) {
  const Term x = variable(i);
  const std::map<Exponent, Polynomial> powers = normal.of(goal.given[k].term).in_powers_of(x);
  if (goal.box[i].integer || powers.size() != 2 || powers.begin()->first != 0) return std::nullopt;
  const auto& [degree, leading] = *powers.rbegin();
  if (degree % kWhole != 0 || degree == kWhole || degree > kHighestRootSolved) return std::nullopt;
  const auto n = static_cast<int>(degree / kWhole);
  const bool is_even = n % 2 == 0;
  const Term a = normal.term_of(leading);
  const Term power = -normal.term_of(powers.begin()->second) / a;
  if (power->depends_on(i) || !power->total) return std::nullopt;

  const Encloser over_box(goal.box);
  const int side = over_box(x).high <= 0 ? -1 : 1;
  const Term size =
      power_term(normal.term_of(normal.of(is_even ? power : side * power)), kWhole / n);
  if (size->op == Op::kUndefined) return std::nullopt;
  if (is_even && is_interior(0, goal.box[i]) && over_box.is_positive(size))
    return rule::Split{i, 0};
  Term sum = 0;
  for (int j = 0; j < n; ++j) sum = sum * (side * x) + power_term(size, j * kWhole);
  if (!over_box.is_non_negative(sum)) return std::nullopt;
  if (!over_box.is_positive(sum)) return strict_cases(side * x);
  const bool is_negative = over_box(a).high < 0;
  return rule::Solve{i, k, is_negative != (side < 0 && is_even), side * size,
                     (is_negative ? -a : a) * sum};
}

/// For 0 < x < c·y on a bounded box, and a polynomial that is 0 at the origin: x becomes t·c·y. A
/// power of y then divides out, and the sides need no longer touch.
std::optional<rule::Solve> blow_up(const Goal& goal) {
  const std::vector<int> free = free_variables(goal.uses(), goal.box);
  const auto starts_at_zero = [&goal](int i) {
    return goal.box[i].low.at == Term(0) && goal.box[i].high.at && !goal.box[i].integer;
  };
  if (free.size() != 2 || !std::ranges::all_of(free, starts_at_zero)) return std::nullopt;
  const std::vector<Term> origin(goal.box.size(), 0);
  if (!is_polynomial_in_form(goal.wanted.term) || !at_point(goal.wanted.term, origin)->is(0))
    return std::nullopt;
  std::optional<rule::Solve> found;
  for (int k = 0; k < std::ssize(goal.given); ++k) {
    const Term h = goal.given[k].term;
    if (!is_affine_in_form(h) || !at_point(h, origin)->is(0)) continue;
    for (const auto& [x, y] : {std::pair(free[0], free[1]), std::pair(free[1], free[0])}) {
      const Term fall = -derivative(h, x);
      if (fall->span.low <= 0 || derivative(h, y)->span.low <= 0) continue;
      const rule::Solve step{x, k, true, derivative(h, y) / fall * variable(y), fall};
      // Sides meet most often on the diagonal, which then becomes the end t = 1.
      if (!found || step.root == variable(y)) found = step;
    }
  }
  return found;
}

class Propagator {
 public:
  Propagator(ProofSearch& search, const Goal& root) : search_(search), factors_(root.box) {}

  /// The next thing to do with the goal, which goes on to do the rest. Empty if there is none.
  Tactic first_move(const Goal& goal) {
    if (--moves_left_ < 0) return {};
    if (const std::optional<Step> step = tidying_step(goal)) return with(*step, {rest_});
    for (const auto find : {&Propagator::parallel_move, &Propagator::root_move,
                            &Propagator::narrowing_move, &Propagator::pruning_move,
                            &Propagator::factoring_move, &Propagator::false_equation_move}) {
      if (Tactic move = (this->*find)(goal)) return move;
    }
    return {};
  }

  /// Unlike a move it may lose something, so it gets only a share of the work.
  ProofTree by_blowing_up(const Goal& goal, int depth) {
    const std::optional<rule::Solve> step = blow_up(goal);
    if (!step) return nullptr;
    return within(kShareOfABlowUp, kLeastForAPlan, with(*step, {rest_}))(search_, goal, depth);
  }

 private:
  ProofTree go_on(const Goal& goal, int depth) {
    if (ProofTree proof = if_closed(goal, rule::Enclosure{})) return proof;
    if (ProofTree proof = by_absurdity(goal)) return proof;
    if (const Tactic move = first_move(goal)) return move(search_, goal, depth);
    if (ProofTree proof = by_blowing_up(goal, depth)) return proof;
    search_.knowledge(goal).propagated = true;
    return search_.prove(goal, depth);
  }

  Tactic parallel_move(const Goal& goal) {
    const std::vector<Fact> all = constraints_of(goal);
    const auto wanted = static_cast<int>(goal.given.size());
    const std::vector<ParallelPair> pairs = parallel_pairs(goal.box, all);
    for (const ParallelPair& pair : pairs) {
      if (!pair.is_contradictory(all)) continue;
      const auto [kept, turned] = all[pair.second].sign == Sign::kZero
                                      ? std::pair(pair.second, pair.first)
                                      : std::pair(pair.first, pair.second);
      if (turned == wanted) return by_exact_multiple(kept);
      return with(rule::Contraposition{turned}, {by_exact_multiple(kept)});
    }
    for (const ParallelPair& pair : pairs) {
      if (!pair.is_equation(all)) continue;
      if (pair.second == wanted && !is_affine_in_form(goal.wanted.term)) continue;
      // The opposite of the wanted fact becomes a given one, in exchange for the fact 1 ≥ 0.
      if (pair.second == wanted)
        return with(rule::SignCases{1}, {with(rule::Contraposition{wanted}, {rest_}), rest_});
      Goal joined = goal;
      joined.given[pair.first].sign = Sign::kZero;
      joined.given.erase(joined.given.begin() + pair.second);
      return by_lemma(joined, own_point(goal), rest_);
    }
    return {};
  }

  Tactic narrowing_move(const Goal& goal) {
    for (int k = 0; k < std::ssize(goal.given) && narrowings_left_ > 0; ++k) {
      const Fact& fact = goal.given[k];
      const Term plain = factors_.plain_form(fact.term);
      search_.spend(4 * std::ssize(goal.box) * cost_of(plain));
      for (const bool reversed : {false, true}) {
        if (reversed && fact.sign != Sign::kZero) continue;
        const Fact side{reversed ? negative(plain) : plain,
                        fact.is_strict() ? Sign::kPositive : Sign::kNonNegative};
        const std::optional<NarrowerEnd> found = narrower_end(goal.box, side);
        if (!found) continue;
        --narrowings_left_;
        const Tactic refuted = plain == fact.term
                                   ? by_plain_enclosure
                                   : with(rule::Rewrite{negation(side).term}, {by_plain_enclosure});
        return narrowing_to(*found, goal, {k, reversed}, refuted);
      }
    }
    return {};
  }

  /// `refuted` proves the opposite of the fact that `swap` turns round, beyond the new end.
  Tactic narrowing_to(const NarrowerEnd& found, const Goal& goal, rule::Contraposition swap,
                      const Tactic& refuted) {
    const auto& [i, upper, end] = found;
    if (!end.at->is(0)) {
      const Tactic beyond = with(swap, {refuted});
      return with(rule::Split{i, end.at},
                  upper ? std::vector{rest_, beyond} : std::vector{beyond, rest_});
    }
    // A split cannot leave an end open.
    const Fact bound{upper ? -variable(i) : variable(i),
                     end.open ? Sign::kPositive : Sign::kNonNegative};
    const Tactic beyond = with(rule::Contraposition{0, swap.reversed},
                               {with(rule::Solve{i, 0, !upper, 0, 1}, {refuted})});
    return deriving(goal, {goal.given[swap.fact]}, bound, beyond, rest_);
  }

  /// A fact that alone has some variable has often done its work once it has narrowed the box.
  Tactic pruning_move(const Goal& goal) {
    for (int k = 0; k < std::ssize(goal.given); ++k) {
      const rule::Weakening forget{k};
      const Goal weaker = forget.premises(goal)->front();
      if (weaker.uses() != goal.uses() && seems_true(search_, weaker)) return with(forget, {rest_});
    }
    return {};
  }

  Tactic factoring_move(const Goal& goal) {
    const std::optional<SignedFactors> wanted = factors_.split(search_, goal);
    if (wanted && !wanted->has_wrong_sign()) return wanted->leaving_the_rest_to(rest_);
    for (int k = 0; k < std::ssize(goal.given); ++k) {
      if (goal.given[k].sign == Sign::kZero) continue;
      const rule::Contraposition swap{k};
      Goal turned = wanting(goal, negation(goal.given[k]));
      turned.given.erase(turned.given.begin() + k);
      const std::optional<SignedFactors> parts = factors_.split(search_, turned);
      if (!parts) continue;
      if (parts->has_wrong_sign()) return with(rule::Weakening{k}, {rest_});
      const Tactic derivation = with(swap, {parts->leaving_the_rest_to(by_exact_multiple(k))});
      if (parts->rest->is_closed()) return with(swap, {parts->leaving_the_rest_to(by_search)});
      return deriving(goal, goal.given, negation({parts->rest, turned.wanted.sign}), derivation,
                      with(rule::Weakening{k}, {rest_}));
    }
    return {};
  }

  Tactic root_move(const Goal& goal) {
    NormalForm normal(goal.box);
    for (int k = 0; k < std::ssize(goal.given); ++k) {
      if (goal.given[k].sign != Sign::kZero) continue;
      for (const int i : free_variables(goal.given[k].term->uses, goal.box)) {
        if (const std::optional<Step> step = step_to_root(goal, k, i, normal))
          return with(*step, {rest_, rest_});
      }
    }
    return {};
  }

  /// One side of an equation may always be the greater.
  Tactic false_equation_move(const Goal& goal) {
    for (int k = 0; k < std::ssize(goal.given); ++k) {
      for (const bool reversed : {false, true}) {
        if (goal.given[k].sign != Sign::kZero) continue;
        const rule::Contraposition swap{k, reversed};
        const rule::Weakening forget{k};
        if (seems_true(search_, forget.premises(swap.premises(goal)->front())->front()))
          return with(swap, {with(forget, {rest_})});
      }
    }
    return {};
  }

  ProofSearch& search_;
  FactorSigns factors_;
  const Tactic rest_ = [this](ProofSearch& /*search*/, const Goal& goal, int depth) {
    return go_on(goal, depth);
  };
  int moves_left_ = kMostPropagations;
  int narrowings_left_ = kMostNarrowings;
};

}  // namespace

ProofTree by_propagation(ProofSearch& search, const Goal& goal, int depth) {
  if (goal.given.empty() || search.knowledge(goal).propagated) return nullptr;
  Propagator propagator(search, goal);
  const Tactic move = propagator.first_move(goal);
  search.knowledge(goal).propagated = !move;
  return move ? move(search, goal, depth) : propagator.by_blowing_up(goal, depth);
}

}  // namespace lemmata::language
