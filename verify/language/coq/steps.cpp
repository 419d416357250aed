// The kernel's steps, each as a script that derives its goal from the lemmas of its premises. The
// premises that only say that a term is defined are left out: a script asks for what it needs.

#include <fmt/format.h>

#include "lemmata/language/coq/scope.hpp"
#include "lemmata/language/core/terms/precise.hpp"

namespace lemmata::language::coq {
namespace {

/// Ends the proof with a premise, in a context that has been through the substitution.
void conclude(const StepScript& script, Scope& scope, int premise, const Substitution& done = {}) {
  script.use(scope, premise);
  if (!done.empty()) settle(scope, written(script.goal.wanted.term, done));
  scope.say("lra");
}

/// A fact that follows from the context by lra.
void add_fact(Scope& scope, const Fact& fact) {
  scope.add_given(scope.state(text_of(fact), "lra"), fact);
}

void write_step(const StepScript& script, const rule::Enclosure& /*step*/) {
  script.scope.say("exact " + script.scope.need(assertion_of(script.goal.wanted)));
}

void write_step(const StepScript& script, const rule::TaylorForm& step) {
  script.scope.say("exact " +
                   by_taylor(script.scope, assertion_of(script.goal.wanted), step.order));
}

void write_step(const StepScript& /*script*/, const rule::Subdivision& /*step*/) {
  throw NotExportable(kNoProof);
}

void write_step(const StepScript& script, const rule::SignOfConstant& /*step*/) {
  const Assertion wanted = assertion_of(script.goal.wanted);
  if (sign_of(wanted.term) != 0)
    return script.scope.say("exact " + by_interval(script.scope, wanted, 0));
  identity(script.scope, written(wanted.term), number(0));
  script.scope.say("lra");
}

void write_step(const StepScript& script, const rule::Split& step) {
  const int i = step.variable;
  const std::string cut = written(step.at)->operand();
  const std::string side = script.scope.fresh("side");
  script.scope.say(fmt::format("destruct ({0}) as [ {1} | {1} ]",
                               script.goal.box[i].integer
                                   ? fmt::format("integer_gap _ {} whole{}", cut, i)
                                   : fmt::format("halves {} {}", variable_name(i), cut),
                               side));
  for (const int half : {0, 1}) {
    script.scope.block([&](Scope& inner) {
      const Range& range = script.premises[half].box[i];
      inner.add_bound(side,
                      range.integer ? "" : bound_text(range, half == 0, written(variable(i))));
      inner.say("exact " + script.use(inner, half));
    });
  }
}

void write_step(const StepScript& script, const rule::Pin& /*step*/) {
  Scope& scope = script.scope;
  Substitution values;
  std::vector<std::string> equations;
  for (int i = 0; i < std::ssize(script.goal.box); ++i) {
    const Range& range = script.goal.box[i];
    if (!range.is_point() || (script.goal.uses() & only(i)) == 0) continue;
    values[variable(i)] = written(range.low.at);
    equations.push_back(scope.state(variable_name(i) + " = " + written(range.low.at)->text,
                                    scope.from_bounds("lra")));
  }
  scope.substitute(equations, values);
  conclude(script, scope, 0, values);
}

void directly(const StepScript& script) { conclude(script, script.scope, 0); }

void write_step(const StepScript& script, const rule::Widen& /*step*/) { directly(script); }

void write_step(const StepScript& script, const rule::Weakening& /*step*/) { directly(script); }

/// Gives variable i the first premise's range, by a lemma that writes its old value as `value`.
void change_variable(const StepScript& script, int i, const std::string& lemma,
                     const Expression& value) {
  Scope& scope = script.scope;
  const std::string equation = scope.fresh();
  const std::string range = scope.fresh("range");
  scope.say(fmt::format("pose proof ({}) as {}", lemma, range));
  scope.retire(i);
  scope.say(fmt::format("destruct {0} as ({1} & {2} & {0})", range, variable_name(i), equation));
  scope.add_bound(range);
  scope.substitute({equation}, {{variable(i), value}});
  scope.set_range(i, script.premises[0].box[i]);
  conclude(script, scope, 0, {{variable(i), value}});
}

void write_step(const StepScript& script, const rule::Reciprocal& step) {
  const Expression x = written(variable(step.variable));
  const Term low = script.goal.box[step.variable].low.at;
  const std::string positive = script.scope.need({low, SignCondition::kPositive});
  change_variable(script, step.variable,
                  fmt::format("reciprocal _ {} {} ltac:({})", x->text, positive,
                              script.scope.from_bounds("lra")),
                  operation(Op::kDiv, {number(1), x}));
}

void write_step(const StepScript& script, const rule::Contraposition& /*step*/) {
  const Fact opposite = negation(script.goal.wanted);
  script.scope.say(
      fmt::format("apply {}; intro", opposite.is_strict() ? "Rnot_lt_le" : "Rnot_le_lt"));
  add_fact(script.scope, opposite);
  directly(script);
}

void write_step(const StepScript& script, const rule::Multiplier& step) {
  Scope& scope = script.scope;
  const Fact& h = script.goal.given[step.fact];
  const std::string given = scope.need(assertion_of(h));
  if (h.sign == Sign::kZero) {
    scope.say(fmt::format("pose proof (Rmult_eq_0_compat_l {} _ {})",
                          written(step.times)->operand(), given));
  } else {
    const std::string multiplier = scope.need({step.times, assertion_of(h).relation});
    scope.say(fmt::format("pose proof ({} _ _ {} {})",
                          h.is_strict() ? "Rmult_lt_0_compat" : "Rmult_le_pos", multiplier, given));
  }
  directly(script);
}

void beyond_root(const StepScript& script, const rule::Solve& step, const Fact& side) {
  Scope& scope = script.scope;
  const Expression x = written(variable(step.variable));
  const Expression root = written(step.root);
  const Range& range = script.goal.box[step.variable];
  add_fact(scope, inside(range, step.upper, x->value));
  Fact room = inside(range, !step.upper, step.root);
  if (side.is_strict()) room.sign = Sign::kPositive;
  add_fact(scope, room);
  if (side.sign == Sign::kZero) {
    scope.substitute({scope.state(x->text + " = " + root->text, "lra")}, {{x->value, root}});
    conclude(script, scope, 0, {{x->value, root}});
  } else if (const Term far = range.end(!step.upper).at) {
    const Expression length = operation(Op::kSub, {root, written(far)});
    change_variable(script, step.variable,
                    fmt::format("segment {} {} {} ltac:({})", written(far)->operand(),
                                root->operand(), x->text, scope.from_bounds("lra")),
                    operation(Op::kAdd, {written(far), operation(Op::kMul, {x, length})}));
  } else {
    change_variable(
        script, step.variable,
        fmt::format("{} {} {}", step.upper ? "below" : "above", root->operand(), x->text),
        operation(step.upper ? Op::kSub : Op::kAdd, {root, x}));
  }
}

void write_step(const StepScript& script, const rule::Solve& step) {
  Scope& scope = script.scope;
  const Fact& h = script.goal.given[step.fact];
  const Term x = variable(step.variable);
  const Fact side{step.upper ? step.root - x : x - step.root, h.sign};
  const std::string factor = script.use(scope, 1);
  const std::string given = scope.need(assertion_of(h));
  const std::string same = identity(
      scope, written(h.term), operation(Op::kMul, {written(step.factor), written(side.term)}));
  constexpr std::array kLemmas{"cancel_le", "cancel_lt", "cancel_eq"};
  scope.add_bound(
      scope.state(text_of(side),
                  fmt::format("apply ({} _ _ {}); clear - {} {}; lra",
                              kLemmas.at(static_cast<std::size_t>(h.sign)), factor, given, same)));
  if (h.sign != Sign::kZero && step.root->is_closed() && step.root->span.defined) {
    directly(script);
  } else {
    beyond_root(script, step, side);
  }
}

/// Splits on the facts that the first premises add, one each, and calls `body` in each case.
void each_case(const StepScript& script, const std::vector<Fact>& facts,
               const std::function<void(Scope&, int)>& body) {
  const std::string name = script.scope.fresh("case");
  std::vector<std::string> cases;
  std::string pattern = name;
  for (const Fact& fact : facts) {
    if (!cases.empty()) pattern = fmt::format("[ {} | {} ]", name, pattern);
    cases.push_back(text_of(fact));
  }
  script.scope.say(
      fmt::format("assert ({}) as {} by (clear; lra)", fmt::join(cases, " \\/ "), pattern));
  for (int k = 0; k < std::ssize(facts); ++k) {
    script.scope.block([&](Scope& inner) {
      inner.add_given(name, facts[k]);
      body(inner, k);
    });
  }
}

void write_step(const StepScript& script, const rule::SignCases& step) {
  each_case(script, {{step.term}, {negative(step.term)}},
            [&script](Scope& inner, int k) { conclude(script, inner, k); });
}

void write_step(const StepScript& script, const rule::Branches& step) {
  const std::array<Term, 3> choice = *step.choice();
  const Expression node = written(step.term);
  std::vector<Fact> facts;
  std::vector<Expression> values;
  for (const bool truth : {true, false}) {
    for (const std::vector<Fact>& way : disjunctive_form(truth, choice[0])) {
      facts.push_back(way.empty() ? Fact{1} : way.front());
      values.push_back(written(choice[truth ? 1 : 2]));
    }
  }
  each_case(script, facts, [&](Scope& inner, int k) {
    const Substitution taken{{step.term, values[k]}};
    inner.substitute({inner.state(node->text + " = " + values[k]->text, "evaluate")}, taken);
    conclude(script, inner, k, taken);
  });
}

void write_step(const StepScript& script, const rule::EliminateFloor& step) {
  Scope& scope = script.scope;
  const auto added = static_cast<int>(script.goal.box.size());
  const Expression inside = written(step.term->args[0]);
  const std::string equation = scope.fresh();
  const std::string range = scope.fresh("range");
  scope.say(fmt::format("destruct (fraction {}) as ({} & {} & {})", inside->operand(),
                        variable_name(added), equation, range));
  const Substitution relaxed{{step.term, operation(Op::kSub, {inside, written(variable(added))})}};
  scope.add_bound(range);
  scope.substitute({equation}, relaxed);
  scope.set_range(added, script.premises[0].box[added]);
  conclude(script, scope, 0, relaxed);
}

void write_step(const StepScript& script, const rule::Rewrite& step) {
  const std::string same =
      identity(script.scope, written(script.goal.wanted.term), written(step.term));
  script.scope.say(fmt::format("clear - {} {}; lra", same, script.use(script.scope, 0)));
}

void write_step(const StepScript& script, const rule::Parts& /*step*/) {
  for (int k = 0; k < std::ssize(script.premises); ++k) {
    script.scope.remember(script.use(script.scope, k), assertion_of(script.premises[k].wanted));
  }
  script.scope.say("exact " + script.scope.need(assertion_of(script.goal.wanted)));
}

/// a − b has the sign by `lemma`, from the premises and the same of f(a) − f(b).
void compare_sides(const StepScript& script, const std::string& lemma, const std::string& order,
                   const std::function<Expression(const Expression&)>& f) {
  const Expression a = written(script.goal.wanted.term->args[0]);
  const Expression b = written(script.goal.wanted.term->args[1]);
  for (int k = 0; k < std::ssize(script.premises); ++k) script.use(script.scope, k);
  settle(script.scope, operation(Op::kSub, {f(a), f(b)}));
  const bool strict = script.goal.wanted.is_strict();
  script.scope.say(fmt::format("enough ({1} {2} {0}) by lra; apply ({3}_of_{4} {0} {1} {5}); lra",
                               a->operand(), b->operand(),
                               strict ? "<" : "<=", strict ? "lt" : "le", lemma, order));
}

void write_step(const StepScript& script, const rule::Powers& step) {
  const int n = step.degree;
  compare_sides(script, "powers", std::to_string(script.goal.wanted.is_strict() ? n : n - 1),
                [n](const Expression& side) { return whole_power_of(side, n); });
}

void write_step(const StepScript& script, const rule::Logarithms& /*step*/) {
  compare_sides(script, "logs", "",
                [](const Expression& side) { return operation(fn::kLog, {side}); });
}

}  // namespace

std::string text_of(const Fact& fact) {
  return proposition(written(fact.term), assertion_of(fact).relation);
}

std::string StepScript::use(Scope& where, int premise, const Substitution& substitution) const {
  const Lemma* lemma = where.library().lemma_of(premises[premise], proofs[premise]);
  if (lemma == nullptr) throw NotExportable(kNoProof);
  return where.use(*lemma, substitution);
}

void follow(Scope& scope, const Goal& goal, const Inference& inference) {
  const Premises premises = premises_of(goal, inference.step);
  const StepScript script{scope, goal, *premises, inference.premises};
  std::visit([&script](const auto& step) { write_step(script, step); }, inference.step);
}

}  // namespace lemmata::language::coq
