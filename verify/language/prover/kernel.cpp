#include "lemmata/language/prover/kernel.hpp"

#include "lemmata/language/prover/rules.hpp"
#include "lemmata/language/terms/normal_form.hpp"
#include "lemmata/language/terms/precise.hpp"

namespace lemmata::language {
namespace rules {

Goal wanting(Goal goal, const Fact& wanted) {
  goal.wanted = wanted;
  return goal;
}

Goal replaced(Goal goal, Term from, Term to) {
  goal.wanted.term = replace(goal.wanted.term, {{from, to}});
  for (Fact& fact : goal.given) fact.term = replace(fact.term, {{from, to}});
  return goal;
}

Fact inside(const Range& range, bool upper, Term value) {
  const End& end = range.end(upper);
  if (!end.at) return {1};
  return {upper ? end.at - value : value - end.at, end.open ? Sign::kPositive : Sign::kNonNegative};
}

std::optional<std::array<Term, 3>> branches_of(Term term) {
  const auto& [a, b, c] = term->args;
  if (term->op == fn::kAbs) return {{make(Op::kLessEqual, 0, a), a, negative(a)}};
  if (term->op == Op::kMin) return {{make(Op::kLessEqual, a, b), a, b}};
  if (term->op == Op::kMax) return {{make(Op::kLessEqual, a, b), b, a}};
  return term->op == Op::kIf ? std::optional(term->args) : std::nullopt;
}

void require_defined(std::vector<Goal>& premises, const Goal& goal, Term term) {
  for (Goal& premise : goals_of_definedness(goal.box, goal.given, term, goal.wanted.term)) {
    premises.push_back(std::move(premise));
  }
}

namespace {

bool encloses(const Goal& goal, const Step& step) {
  const Fact& wanted = goal.wanted;
  if (wanted.term->op == Op::kUndefined) return true;
  if (step.order > 0) {
    const auto enclosure = step.precise ? precise_taylor_enclosure : taylor_enclosure;
    return wanted.holds_on(enclosure(wanted.term, goal.box, step.order));
  }
  if (step.precise && wanted.term->is_closed()) {
    const std::optional<int> sign = sign_of(wanted.term);
    return sign && wanted.holds_on(*sign);
  }
  const Encloser over_box(goal.box);
  return wanted.is_strict() ? over_box.is_positive(wanted.term)
                            : over_box.is_non_negative(wanted.term);
}

Premises by_enclosure(const Goal& goal, const Step& step) {
  return encloses(goal, step) ? Premises(std::in_place) : std::nullopt;
}

Premises forget(const Goal& goal, const Step& step) {
  if (step.fact < 0 || step.fact >= std::ssize(goal.given)) return std::nullopt;
  std::vector<Goal> premises{goal};
  premises[0].given.erase(premises[0].given.begin() + step.fact);
  return premises;
}

Premises swap_facts(const Goal& goal, const Step& step) {
  Goal swapped = goal;
  Fact& h = swapped.given.at(step.fact);
  if (h.sign == Sign::kZero) h = {step.upper ? negative(h.term) : h.term};
  swapped.wanted = negation(h);
  h = negation(goal.wanted);
  return {{swapped}};
}

Premises combine(const Goal& goal, const Step& step) {
  const Fact& h = goal.given.at(step.fact);
  const bool is_number = step.term->is_closed() && step.term->span.defined;
  if (!is_number || (step.term->span.low <= 0 && h.sign != Sign::kZero)) return std::nullopt;
  const Sign sign = h.is_strict() ? Sign::kNonNegative : goal.wanted.sign;
  return {{wanting(goal, {goal.wanted.term - step.term * h.term, sign})}};
}

Premises cases(const Goal& goal, const Step& step) {
  std::vector<Goal> premises{goal, goal};
  premises[0].given.push_back({step.term});
  premises[1].given.push_back({negative(step.term)});
  require_defined(premises, goal, step.term);
  return premises;
}

Premises branch(const Goal& goal, const Step& step) {
  const std::optional<std::array<Term, 3>> branches = branches_of(step.term);
  if (!branches) return std::nullopt;
  const std::array<Term, 3>& choice = *branches;
  std::vector<Goal> premises;
  for (const bool truth : {true, false}) {
    for (const std::vector<Fact>& facts : ways_to_be(truth, choice[0])) {
      Goal& premise = premises.emplace_back(replaced(goal, step.term, choice[truth ? 1 : 2]));
      premise.given.insert(premise.given.end(), facts.begin(), facts.end());
    }
  }
  require_defined(premises, goal, choice[0]);
  return premises;
}

Premises rewrite(const Goal& goal, const Step& step) {
  NormalForm normal(goal.box);
  if (!normal.is_zero(goal.wanted.term - step.term)) return std::nullopt;
  std::vector<Goal> premises{wanting(goal, {step.term, goal.wanted.sign})};
  require_defined(premises, goal, step.term);
  return premises;
}

Premises parts(const Goal& goal, const Step& step) {
  const Sign sign = goal.wanted.sign;
  const auto& [a, b, c] = goal.wanted.term->args;
  if (goal.wanted.term->op == fn::kSqrt) return {{wanting(goal, {a, sign})}};
  switch (goal.wanted.term->op) {
    case Op::kAdd:
      return {
          {wanting(goal, {step.strictly ? a : b}), wanting(goal, {step.strictly ? b : a, sign})}};
    case Op::kMul:
      return {{wanting(goal, {a, sign}), wanting(goal, {b, sign})}};
    case Op::kDiv:
      return {{wanting(goal, {a, sign}), wanting(goal, {b})}};
    case Op::kPow:
      return {{wanting(goal, {a, sign})}};
    default:
      return std::nullopt;
  }
}

Premises powers(const Goal& goal, const Step& step) {
  if (goal.wanted.term->op != Op::kSub || step.order < 1) return std::nullopt;
  const auto& [a, b, c] = goal.wanted.term->args;
  return {{wanting(goal, {pow(a, step.order) - pow(b, step.order), goal.wanted.sign}),
           wanting(goal, {a})}};
}

Premises logs(const Goal& goal, const Step& /*step*/) {
  if (goal.wanted.term->op != Op::kSub) return std::nullopt;
  const auto& [a, b, c] = goal.wanted.term->args;
  return {{wanting(goal, {make(fn::kLog, a) - make(fn::kLog, b), goal.wanted.sign}),
           wanting(goal, {a, Sign::kPositive}), wanting(goal, {b, Sign::kPositive})}};
}

}  // namespace
}  // namespace rules

Premises premises_of(const Goal& goal, const Step& step) {
  using namespace rules;
  // In the order of Rule.
  constexpr std::array kRules{
      by_enclosure, split,  monotone, pin,     widen, invert, forget, swap_facts,    combine, solve,
      cases,        branch, fraction, rewrite, parts, powers, logs,   by_derivative, valley,  bowl};
  return kRules.at(static_cast<std::size_t>(step.rule))(goal, step);
}

bool check_proof(const Goal& goal, const Proof& proof,
                 const std::function<void(const Goal&, const Step&)>& accepted) {
  if (!proof) return false;
  const Premises premises = premises_of(goal, proof->step);
  if (!premises || premises->size() != proof->premises.size()) return false;
  accepted(goal, proof->step);
  for (std::size_t i = 0; i < premises->size(); ++i) {
    if (!check_proof((*premises)[i], proof->premises[i], accepted)) return false;
  }
  return true;
}

}  // namespace lemmata::language
