#include "lemmata/language/kernel/induction/induction.hpp"

#include "lemmata/language/kernel/lowering.hpp"

namespace lemmata::language {
namespace {

Term conjunction(Term a, Term b) { return b->is(1) ? a : make(Op::kAnd, a, b); }
Term implied(Term premise, Term conclusion) {
  return make(Op::kOr, make(Op::kNot, premise), conclusion);
}
Term at_most(Term a, Term b) { return make(Op::kLessEqual, a, b); }

bool has_only_entries(Term term) {
  if (!term || !has_indexed(term)) return true;
  const std::optional<Indexed> indexed = as_indexed(term);
  if (indexed) return indexed->kind == Indexed::Kind::kEntry;
  return std::ranges::all_of(term->args, has_only_entries);
}

}  // namespace

std::vector<Goal> Obligation::definedness() const {
  std::vector<Goal> goals = goals_of_definedness(box, {}, implied(premise, conclusion));
  for (const Term value : values) {
    for (const Goal& goal : goals_of_definedness(box, {}, implied(premise, value))) {
      if (std::ranges::count(goals, goal) == 0) goals.push_back(goal);
    }
  }
  return goals;
}

std::vector<Goal> Obligation::truth() const {
  return goals_of_truth(box, {}, implied(premise, conclusion));
}

Induction::Induction(const Problem& problem) : problem_(problem) {
  Variables integers = only(problem.size());
  for (int i = 0; i < problem.size(); ++i) {
    if (problem.variables[i].is_integer()) integers |= only(i);
  }
  algebra_ = IndexAlgebra(integers);
  const Term subject = algebra_.tidy(indexed_term(problem, problem.subject));
  read_ranges();
  Term others = 1;
  for (const Expr& assumption : problem.assumptions) {
    const Term term = algebra_.tidy(indexed_term(problem, assumption));
    Term* group = &others;
    if (others->is(1) && has_only_entries(term))
      group = on_entries_->is(1) && !has_indexed(term) ? &plain_ : &on_entries_;
    *group = conjunction(*group, term);
  }
  claim_ = implied(others, subject);
}

// The variable of a vector stands for one of its entries, so no range may read it.
void Induction::read_ranges() {
  Problem ranges = problem_;
  ranges.assumptions.clear();
  ranges.subject = {.kind = Expr::Kind::kOp, .op = Op::kPi};
  Variables vectors = 0;
  for (int i = 0; i < ranges.size(); ++i) {
    Variable& declared = ranges.variables[i];
    for (const Variable::Bound* bound : {&declared.low, &declared.high}) {
      if (bound->at && (bound->at->uses & vectors) != 0)
        throw Unevaluable("a range depends on a vector");
    }
    if (declared.is_scalar()) continue;
    if (declared.domain != Variable::Domain::kVector) throw Unevaluable("it has a matrix");
    if (declared.is_sequence() && !algebra_.is_index(indexed_term(problem_, declared.args[1])))
      throw Unevaluable("a first index is not a polynomial in integers");
    const Term length = declared.is_sequence() ? 1 : indexed_term(problem_, declared.args[0]);
    if (!algebra_.is_index(length)) throw Unevaluable("a length is not a polynomial in integers");
    lengths_ = conjunction(lengths_, at_most(1, length));
    declared.domain = Variable::Domain::kReal;
    vectors |= only(i);
  }
  Evaluator<Term> evaluator(ranges);
  const std::optional<Lowered> lowered = lower(ranges, evaluator, std::vector<Term>(ranges.size()));
  if (!lowered) throw Unevaluable("a range is empty");
  box_ = lowered->box;
  box_.push_back({.integer = true, .original = counter()});
  plain_ = lowered->hypotheses;
}

Obligations Induction::obligations(const InductionPlan& plan) const {
  const bool is_well_formed = problem_.variables.at(plan.count).is_integer() &&
                              plan.by_cases >= 0 && algebra_.is_index(plan.first) &&
                              plan.first->uses < only(problem_.size()) &&
                              !plan.first->depends_on(plan.count);
  if (!is_well_formed) throw Unevaluable("an induction needs an integer count and start");
  Obligations all = cases(plan);
  for (const Obligations& part :
       {base(plan, plan.invariant), step(plan, plan.invariant), ending(plan)}) {
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

Obligations Induction::cases(const InductionPlan& plan) const {
  const Term n = variable(plan.count);
  Obligations all{{box_, plain_, conjunction(at_most(plan.first, n), lengths_)}};
  for (int i = 0; i < plan.by_cases; ++i) {
    const Term value = algebra_.tidy(plan.first + i);
    // Lengths, hypotheses and the rules of sequences still read n once it is unfolded.
    for (Obligation one : unfolded({.wanted = algebra_.at(claim_, n, value)}, box_, n)) {
      one.premise = replace(one.premise, {{n, value}});
      one.conclusion = replace(one.conclusion, {{n, value}});
      all.push_back(one);
    }
  }
  return all;
}

Obligations Induction::base(const InductionPlan& plan, Term wanted) const {
  return unfolded({.bounds = at_most(plan.start(), variable(plan.count)),
                   .values = running_at(plan, plan.start()),
                   .wanted = at(wanted, plan.start())},
                  box_, counter());
}

Obligations Induction::step(const InductionPlan& plan, Term wanted) const {
  const Term k = counter();
  Box box = box_;
  Term bounds = at_most(k + 1, variable(plan.count));
  if (plan.start()->is_integer()) {
    box.back().low = {plan.start(), false};
  } else {
    bounds = conjunction(at_most(plan.start(), k), bounds);
  }
  return unfolded({bounds, running_at(plan, k), at(plan.invariant, k), running_at(plan, k + 1),
                   at(wanted, k + 1)},
                  box, k);
}

Obligations Induction::ending(const InductionPlan& plan) const {
  const Term n = variable(plan.count);
  return unfolded(
      {at_most(plan.start(), n), running_at(plan, n), at(plan.invariant, n), {}, claim_}, box_, n);
}

std::vector<Term> Induction::running_at(const InductionPlan& plan, Term k) const {
  std::vector<Term> values = plan.running;
  for (Term& value : values) value = at(value, k);
  return values;
}

Obligations Induction::unfolded(const Stage& stage, const Box& box, Term moving) const {
  Unfolding unfolding(problem_, algebra_, box, moving, stage.known);
  const Term given = unfolding.scalar(conjunction(on_entries_, stage.given));
  const Term wanted = unfolding.scalar(stage.wanted);
  std::vector<Term> values = stage.values;
  for (Term& value : values) value = unfolding.scalar(value);
  const Term outer = conjunction(plain_, stage.bounds);
  return {
      {box, outer, unfolding.conditions()},
      {unfolding.box(), conjunction(conjunction(outer, unfolding.facts()), given), wanted, values}};
}

}  // namespace lemmata::language
