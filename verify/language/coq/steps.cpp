// The kernel's steps, each as a script that derives its goal from the lemmas of its premises. The
// premises that only say that a term is defined are left out: a script asks for what it needs.

#include <fmt/format.h>

#include "lemmata/language/coq/scope.hpp"
#include "lemmata/language/prover/rules.hpp"
#include "lemmata/language/terms/precise.hpp"

namespace lemmata::language::coq {
namespace {

std::string text_of(const Fact& fact) {
  return proposition(written(fact.term), assertion_of(fact).relation);
}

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

void by_enclosure(const StepScript& script) {
  const Assertion wanted = assertion_of(script.goal.wanted);
  Scope& scope = script.scope;
  if (script.step.precise && wanted.term->is_closed() && sign_of(wanted.term) == 0) {
    identity(scope, written(wanted.term), number(0));
    scope.say("lra");
  } else if (script.step.order > 0 || script.step.precise) {
    scope.say("exact " +
              (script.step.order > 0 ? by_taylor : by_interval)(scope, wanted, script.step.order));
  } else {
    scope.say("exact " + scope.need(wanted));
  }
}

void split(const StepScript& script) {
  const int i = script.step.variable;
  const std::string cut = written(script.step.term)->operand();
  const std::string side = script.scope.fresh("side");
  script.scope.say(fmt::format("destruct ({0}) as [ {1} | {1} ]",
                               script.goal.box[i].whole
                                   ? fmt::format("integer_gap _ {} whole{}", cut, i)
                                   : fmt::format("halves {} {}", variable_name(i), cut),
                               side));
  for (const int half : {0, 1}) {
    script.scope.block([&](Scope& inner) {
      const Range& range = script.premises[half].box[i];
      inner.add_bound(side, range.whole ? "" : bound_text(range, half == 0, written(variable(i))));
      inner.say("exact " + script.use(inner, half));
    });
  }
}

void pin(const StepScript& script) {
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

/// Gives variable i the first premise's range, by a lemma that writes its old value as `value`.
void change_variable(const StepScript& script, const std::string& lemma, const Expression& value) {
  Scope& scope = script.scope;
  const int i = script.step.variable;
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

void invert(const StepScript& script) {
  const Expression x = written(variable(script.step.variable));
  const Term low = script.goal.box[script.step.variable].low.at;
  const std::string positive = script.scope.need({low, Relation::kPositive});
  change_variable(script,
                  fmt::format("reciprocal _ {} {} ltac:({})", x->text, positive,
                              script.scope.from_bounds("lra")),
                  operation(Op::kDiv, {number(1), x}));
}

void swap_facts(const StepScript& script) {
  const Fact opposite = negation(script.goal.wanted);
  script.scope.say(
      fmt::format("apply {}; intro", opposite.is_strict() ? "Rnot_lt_le" : "Rnot_le_lt"));
  add_fact(script.scope, opposite);
  directly(script);
}

void combine(const StepScript& script) {
  Scope& scope = script.scope;
  const Fact& h = script.goal.given[script.step.fact];
  const std::string given = scope.need(assertion_of(h));
  if (h.sign == Sign::kZero) {
    scope.say(fmt::format("pose proof (Rmult_eq_0_compat_l {} _ {})",
                          written(script.step.term)->operand(), given));
  } else {
    const std::string multiplier = scope.need({script.step.term, assertion_of(h).relation});
    scope.say(fmt::format("pose proof ({} _ _ {} {})",
                          h.is_strict() ? "Rmult_lt_0_compat" : "Rmult_le_pos", multiplier, given));
  }
  directly(script);
}

void beyond_root(const StepScript& script, const Fact& side) {
  Scope& scope = script.scope;
  const Step& step = script.step;
  const Expression x = written(variable(step.variable));
  const Expression root = written(step.term);
  const Range& range = script.goal.box[step.variable];
  add_fact(scope, rules::inside(range, step.upper, x->value));
  Fact room = rules::inside(range, !step.upper, step.term);
  if (side.is_strict()) room.sign = Sign::kPositive;
  add_fact(scope, room);
  if (side.sign == Sign::kZero) {
    scope.substitute({scope.state(x->text + " = " + root->text, "lra")}, {{x->value, root}});
    conclude(script, scope, 0, {{x->value, root}});
  } else if (const Term far = range.end(!step.upper).at) {
    const Expression length = operation(Op::kSub, {root, written(far)});
    change_variable(script,
                    fmt::format("segment {} {} {} ltac:({})", written(far)->operand(),
                                root->operand(), x->text, scope.from_bounds("lra")),
                    operation(Op::kAdd, {written(far), operation(Op::kMul, {x, length})}));
  } else {
    change_variable(
        script, fmt::format("{} {} {}", step.upper ? "below" : "above", root->operand(), x->text),
        operation(step.upper ? Op::kSub : Op::kAdd, {root, x}));
  }
}

void solve(const StepScript& script) {
  Scope& scope = script.scope;
  const Step& step = script.step;
  const Fact& h = script.goal.given[step.fact];
  const Term x = variable(step.variable);
  const Fact side{step.upper ? step.term - x : x - step.term, h.sign};
  const std::string factor = script.use(scope, 1);
  const std::string given = scope.need(assertion_of(h));
  const std::string same = identity(
      scope, written(h.term), operation(Op::kMul, {written(step.factor), written(side.term)}));
  constexpr std::array kLemmas{"cancel_le", "cancel_lt", "cancel_eq"};
  scope.add_bound(
      scope.state(text_of(side),
                  fmt::format("apply ({} _ _ {}); clear - {} {}; lra",
                              kLemmas.at(static_cast<std::size_t>(h.sign)), factor, given, same)));
  if (h.sign != Sign::kZero && step.term->is_closed() && step.term->span.defined) {
    directly(script);
  } else {
    beyond_root(script, side);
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

void cases(const StepScript& script) {
  each_case(script, {{script.step.term}, {negative(script.step.term)}},
            [&script](Scope& inner, int k) { conclude(script, inner, k); });
}

void branch(const StepScript& script) {
  const Term kink = script.step.term;
  const std::array<Term, 3> choice = *rules::branches_of(kink);
  const Expression node = written(kink);
  std::vector<Fact> facts;
  std::vector<Expression> values;
  for (const bool truth : {true, false}) {
    for (const std::vector<Fact>& way : ways_to_be(truth, choice[0])) {
      facts.push_back(way.empty() ? Fact{1} : way.front());
      values.push_back(written(choice[truth ? 1 : 2]));
    }
  }
  each_case(script, facts, [&](Scope& inner, int k) {
    const Substitution taken{{kink, values[k]}};
    inner.substitute({inner.state(node->text + " = " + values[k]->text, "evaluate")}, taken);
    conclude(script, inner, k, taken);
  });
}

void fraction(const StepScript& script) {
  Scope& scope = script.scope;
  const auto added = static_cast<int>(script.goal.box.size());
  const Expression inside = written(script.step.term->args[0]);
  const std::string equation = scope.fresh();
  const std::string range = scope.fresh("range");
  scope.say(fmt::format("destruct (fraction {}) as ({} & {} & {})", inside->operand(),
                        variable_name(added), equation, range));
  const Substitution relaxed{
      {script.step.term, operation(Op::kSub, {inside, written(variable(added))})}};
  scope.add_bound(range);
  scope.substitute({equation}, relaxed);
  scope.set_range(added, script.premises[0].box[added]);
  conclude(script, scope, 0, relaxed);
}

void rewrite(const StepScript& script) {
  const std::string same =
      identity(script.scope, written(script.goal.wanted.term), written(script.step.term));
  script.scope.say(fmt::format("clear - {} {}; lra", same, script.use(script.scope, 0)));
}

void parts(const StepScript& script) {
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

void powers(const StepScript& script) {
  const int n = script.step.order;
  compare_sides(script, "powers", std::to_string(script.goal.wanted.is_strict() ? n : n - 1),
                [n](const Expression& side) { return whole_power_of(side, n); });
}

void logs(const StepScript& script) {
  compare_sides(script, "logs", "",
                [](const Expression& side) { return operation(fn::kLog, {side}); });
}

}  // namespace

std::string StepScript::use(Scope& where, int premise, const Substitution& substitution) const {
  const Lemma* lemma = where.library().lemma_of(premises[premise], proofs[premise]);
  if (lemma == nullptr) throw NotExportable(kNoProof);
  return where.use(*lemma, substitution);
}

void follow(Scope& scope, const Goal& goal, const Inference& inference) {
  // In the order of Rule.
  constexpr std::array kScripts{by_enclosure, split,    by_monotonicity, pin,       directly,
                                invert,       directly, swap_facts,      combine,   solve,
                                cases,        branch,   fraction,        rewrite,   parts,
                                powers,       logs,     by_derivative,   by_valley, by_bowl};
  const Premises premises = premises_of(goal, inference.step);
  kScripts.at(static_cast<std::size_t>(inference.step.rule))(
      {scope, goal, inference.step, *premises, inference.premises});
}

}  // namespace lemmata::language::coq
