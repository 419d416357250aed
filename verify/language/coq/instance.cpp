// The script of a lemma that is applied at a point.

#include <fmt/format.h>

#include "lemmata/language/coq/scope.hpp"
#include "lemmata/language/tactics/polynomial/forms.hpp"

namespace lemmata::language::coq {
namespace {

/// The factor, if the proof shows the wanted polynomial to be a multiple of the lemma's. Its script
/// then need not write either out again.
Term polynomial_multiple(const StepScript& script) {
  const Fact& gained = script.premises[0].given.back();
  const Inference* rest = script.proofs[0].get();
  const auto* multiplier = rest != nullptr ? std::get_if<rule::Multiplier>(&rest->step) : nullptr;
  if (multiplier == nullptr || multiplier->fact != std::ssize(script.goal.given)) return {};
  const auto* rewrite = std::get_if<rule::Rewrite>(&rest->premises[0]->step);
  const auto is_plain_polynomial = [](const Fact& fact) {
    return !fact.is_strict() && fact.term->total && is_algebraic(fact.term) &&
           std::ranges::all_of(subterms(fact.term),
                               [](Term part) { return part->value || !part->is_closed(); });
  };
  const bool suits = rewrite != nullptr && rewrite->term->is(0) && multiplier->times->value &&
                     is_plain_polynomial(gained) && is_plain_polynomial(script.goal.wanted);
  return suits ? multiplier->times : Term();
}

}  // namespace

void write_step(const StepScript& script, const rule::Instance& step) {
  Scope& scope = script.scope;
  int premise = rule::Instance::kLemma;
  std::vector<std::string> names;
  for (const Fact& condition : step.conditions(script.goal)) {
    ++premise;
    // Coq's lemmas have only the variables that they use.
    if ((condition.term->uses & ~script.goal.uses()) == 0)
      scope.remember(names.emplace_back(script.use(scope, premise)), assertion_of(condition));
  }
  Scope outer = scope;
  for (const std::string& name : names) scope.add_bound(name);
  for (const Fact& fact : step.lemma.given) {
    const Fact there{at_point(fact.term, step.point), fact.sign};
    if (fact.sign == Sign::kZero)
      scope.remember(scope.state(text_of(there), scope.from_bounds("lra")), assertion_of(there));
  }
  Substitution point;
  for (int i = 0; i < std::ssize(step.point); ++i) point[variable(i)] = written(step.point[i]);
  const std::string conclusion = script.use(scope, rule::Instance::kLemma, point);
  if (const Term times = polynomial_multiple(script)) {
    return scope.say(fmt::format(
        "apply (Rle_trans _ _ _ (Rmult_le_pos {} _ ltac:(clear; lra) {})), Req_le; clear; field",
        written(times)->operand(), conclusion));
  }
  const std::string same = settle(scope, written(step.lemma.wanted.term, point)).proof;
  const Fact gained = script.premises[0].given.back();
  outer.add_given(scope.state(text_of(gained), fmt::format("clear - {} {}; lra", conclusion, same)),
                  gained);
  outer.say("exact " + script.use(outer, 0));
}

}  // namespace lemmata::language::coq
