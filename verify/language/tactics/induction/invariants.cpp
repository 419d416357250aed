#include "lemmata/language/tactics/induction/invariants.hpp"

#include "lemmata/language/tactics/induction/running_values.hpp"

namespace lemmata::language {
namespace {

constexpr std::size_t kMostInvariants = 24;

Term no_more_than(Term a, Term b) { return make(Op::kLessEqual, a, b); }
bool is_inequality(Term term) { return term->op == Op::kLess || term->op == Op::kLessEqual; }
bool is_fold_of(Term term, Op op) {
  const std::optional<Indexed> indexed = as_indexed(term);
  return indexed && indexed->op == op;
}

/// The parts of a condition that `and` joins, or with `or` too.
std::vector<Term> clauses_of(Term condition, bool of_or = false) {
  if (condition->op != Op::kAnd && (!of_or || condition->op != Op::kOr)) return {condition};
  std::vector<Term> all = clauses_of(condition->args[0], of_or);
  std::ranges::copy(clauses_of(condition->args[1], of_or), std::back_inserter(all));
  return all;
}

class InvariantGuesser {
 public:
  InvariantGuesser(const Induction& induction, int count)
      : induction_(induction),
        algebra_(induction.algebra()),
        n_(variable(count)),
        k_(induction.counter()) {}

  std::vector<Term> guesses() && {
    const Term plain = spelt_out(algebra_.at(induction_.claim(), n_, k_));
    const Term fixed = spelt_out(with_terms_fixed());
    add(plain);
    add(fixed);
    add(make(Op::kAnd, algebra_.at(plain, k_, k_ - 1), plain), has_recurrence_of_order_two());
    for (const Term part : clauses_of(plain, true)) {
      if (!is_inequality(part)) continue;
      for (const Term stronger : by_assumed_recursions(plain, part))
        add(replace(plain, {{part, stronger}}));
      for (const Term room : rooms_for(part))
        add(replace(plain, {{part, no_more_than(part->args[0] + room, part->args[1])}}));
    }
    return std::move(guesses_);
  }

 private:
  void add(Term invariant, bool is_promising = true) {
    if (is_promising && guesses_.size() < kMostInvariants &&
        !std::ranges::count(guesses_, invariant))
      guesses_.push_back(invariant);
  }

  [[nodiscard]] Term last_of(Term fold) const {
    const Indexed indexed = as_indexed(fold).value();
    return algebra_.tidy(indexed.body_at(indexed.index));
  }

  /// With |x| ≤ b as two inequalities, and an `all` that is wanted beside its last case.
  [[nodiscard]] Term spelt_out(Term invariant) const {
    std::vector<std::pair<Term, Term>> images;
    for (const Term part : clauses_of(invariant, true)) {
      const auto& [a, b, c] = part->args;
      if (is_fold_of(part, Op::kAnd))
        images.emplace_back(part, make(Op::kAnd, part, last_of(part)));
      if (!is_inequality(part) || a->op != fn::kAbs) continue;
      images.emplace_back(
          part, make(Op::kAnd, make(part->op, a->args[0], b), make(part->op, -a->args[0], b)));
    }
    return replace(invariant, images);
  }

  /// The claim at the counter, with the count left as it is in the terms of its folds, as for a
  /// step size of 1/√n.
  [[nodiscard]] Term with_terms_fixed() const {
    std::vector<std::pair<Term, Term>> images{{n_, k_}};
    for (const Term part : running_parts(induction_, induction_.claim(), n_, false)) {
      Indexed indexed = as_indexed(part).value();
      indexed.index = replace(indexed.index, {{n_, k_}});
      images.emplace_back(part, indexed.term());
    }
    return algebra_.tidy(replace(induction_.claim(), images));
  }

  [[nodiscard]] bool has_recurrence_of_order_two() const {
    return std::ranges::any_of(induction_.problem().definitions,
                               [](const Definition& one) { return one.rules.size() > 2; });
  }

  /// Where the premise has all(..., x ≤ m): m ≤ b in place of x ≤ b, as in Grönwall's lemma, and
  /// a + x ≤ b in place of a ≤ b, for a sum that telescopes. If m is a variable, x takes its place.
  [[nodiscard]] std::vector<Term> by_assumed_recursions(Term invariant, Term wanted) const {
    std::vector<Term> stronger;
    if (invariant->op != Op::kOr || invariant->args[0]->op != Op::kNot) return stronger;
    const auto& [a, b, c] = wanted->args;
    for (const Term premise : clauses_of(invariant->args[0]->args[0])) {
      const Term last = is_fold_of(premise, Op::kAnd) ? last_of(premise) : premise;
      if (last == premise || !is_inequality(last)) continue;
      const Term x = last->args[0];
      if (last->args[1]->op == Op::kVariable && !stronger.empty()) {
        stronger.push_back(make(Op::kAnd, last, replace(stronger.back(), {{last->args[1], x}})));
        continue;
      }
      stronger.push_back(x == a ? make(Op::kAnd, wanted, no_more_than(last->args[1], b))
                                : no_more_than(a + x, b));
    }
    return stronger;
  }

  [[nodiscard]] Term with_largest_entries(Term term) const {
    const Problem& problem = induction_.problem();
    std::vector<std::pair<Term, Term>> images;
    for (int i = 0; i < problem.size(); ++i) {
      const std::optional<Expr>& top = problem.variables[i].high.at;
      if (!problem.variables[i].is_scalar() && top)
        images.emplace_back(Indexed{Indexed::Kind::kEntry, i, k_}.term(),
                            indexed_term(problem, *top));
    }
    return replace(term, images);
  }

  /// What may lie between a sum and its bound, where the gap shrinks at each step: a part of the
  /// last term, or the tail if the terms fall as a power of the counter or geometrically.
  [[nodiscard]] std::vector<Term> rooms_for(Term inequality) const {
    const auto& [a, b, c] = inequality->args;
    if (!is_fold_of(a, Op::kAdd) && !is_fold_of(b, Op::kAdd)) return {};
    const Term last = with_largest_entries(last_of(is_fold_of(a, Op::kAdd) ? a : b));
    if (has_indexed(last)) return {};
    if ((b->uses & k_->uses) != 0) return {last / 2, last};
    const Term next = algebra_.at(last, k_, k_ + 1);
    const std::vector<Term> powers = running_parts(induction_, last, k_, true);
    if (powers.empty()) return {k_ * last, k_ * last / 2, 2 * k_ * last, (k_ + 2) * next};
    const Term ratio = powers[0]->args[0];
    return {next / (1 - ratio), next / (1 - 1 / ratio), 2 * next / (1 - ratio), 2 * next};
  }

  const Induction& induction_;
  const IndexAlgebra& algebra_;
  Term n_;
  Term k_;
  std::vector<Term> guesses_;
};

/// That a sum whose terms are a polynomial in its counter equals Newton's interpolant of its first
/// values. None for another sum.
Term closed_form_of(const Induction& induction, Term sum) {
  constexpr int kMostDegree = 6;
  const Indexed fold = as_indexed(sum).value();
  if (has_indexed(fold.body) || !fold.body->total ||
      fold.body->depends_on(induction.problem().size()))
    return {};
  std::vector<Term> differences;
  for (int i = 0; i <= kMostDegree + 1; ++i) differences.push_back(fold.body_at(fold.from + i));
  const Term length = induction.algebra().tidy(fold.index - fold.from + 1);
  Term form = 0;
  Term binomial = 1;
  for (int degree = 0; degree <= kMostDegree && differences[0]->value; ++degree) {
    binomial = binomial * (length - degree) / (degree + 1);
    form = form + differences[0] * binomial;
    for (std::size_t i = 0; i + 1 < differences.size(); ++i)
      differences[i] = differences[i + 1] - differences[i];
    differences.pop_back();
    if (std::ranges::all_of(differences, [](Term x) { return x->is(0); }))
      return make(Op::kEqual, sum, form);
  }
  return {};
}

}  // namespace

std::vector<InductionPlan> guess_plans(const Induction& induction, int count) {
  const Problem& problem = induction.problem();
  const Term first = indexed_term(problem, problem.variables[count].low.at.value());
  std::vector<InductionPlan> plans;
  for (const Term invariant : InvariantGuesser(induction, count).guesses()) {
    for (const bool powers : {true, false}) {
      try {
        const std::vector<Term> running = running_values(induction, invariant, powers);
        const bool is_new =
            plans.empty() || plans.back().invariant != invariant || plans.back().running != running;
        if (is_new) plans.push_back({count, first, 0, running, invariant});
      } catch (const Unevaluable&) {
        // Another invariant may have recurrences.
      }
    }
  }
  return plans;
}

std::vector<std::vector<Term>> guess_bounds(const Induction& induction, const InductionPlan& plan) {
  std::vector<std::vector<Term>> lists;
  // A hypothesis such as u < 1/n is of more use at the next value of the counter.
  const Term n = variable(plan.count);
  const Term next = induction.counter() + 1;
  for (const Term clause : clauses_of(induction.plain_hypotheses())) {
    if (!is_inequality(clause) || !clause->depends_on(plan.count)) continue;
    const auto& [a, b, c] = clause->args;
    if (induction.algebra().is_index(b - a)) continue;
    const Term cleared = b->op == Op::kDiv ? make(clause->op, a * b->args[1], b->args[0]) : clause;
    lists.push_back({make(Op::kOr, make(Op::kLess, n, next), replace(cleared, {{n, next}}))});
  }
  for (const Term x : plan.running) {
    if (is_fold_of(x, Op::kAnd)) continue;
    if (const Term form = is_fold_of(x, Op::kAdd) ? closed_form_of(induction, x) : Term()) {
      lists.push_back({form});
      continue;
    }
    lists.push_back(
        {no_more_than(1, x), make(Op::kLess, 0, x), no_more_than(0, x), no_more_than(-1, x)});
    lists.push_back({no_more_than(x, 0), make(Op::kLess, x, 1), no_more_than(x, 1)});
    for (const Term y : plan.running) {
      if (y != x && is_fold_of(x, Op::kAdd) && is_fold_of(y, Op::kAdd))
        lists.push_back({no_more_than(x, y)});
    }
  }
  return lists;
}

}  // namespace lemmata::language
