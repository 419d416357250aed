// That an expression equals the term that it comes to, with its constants folded.

#include <fmt/format.h>

#include "lemmata/language/coq/scope.hpp"

namespace lemmata::language::coq {
namespace {

bool is_polynomial(const Expression& e) { return e->is_rational() && !denominator_of(e); }

/// Settles the parts that lra takes for unknowns.
Rewritten settle_atoms(Scope& scope, const Expression& e) {
  if (!is_polynomial(e)) return settle(scope, e);
  return in_arguments(e, [&scope](const Expression& part) { return settle_atoms(scope, part); });
}

}  // namespace

std::string equation(Scope& scope, const Expression& left, const Rewritten& middle,
                     const Expression& right, const std::string& tactic) {
  const std::string text = left->text + " = " + right->text;
  if (middle.expression->text == right->text)
    return scope.state(text, "exact " + middle.proof_term());
  if (middle.proof.empty()) return scope.state(text, tactic);
  return scope.state(text, fmt::format("transitivity {}; [ exact {} | {} ]",
                                       middle.expression->operand(), middle.proof, tactic));
}

Rewritten settle(Scope& scope, const Expression& expression) {
  const Expression value = written(expression->value);
  if (value->text == expression->text) return {expression};
  if (is_polynomial(expression))
    return {value,
            equation(scope, expression, settle_atoms(scope, expression), value, "arithmetic")};
  const Rewritten inside =
      in_arguments(expression, [&scope](const Expression& part) { return settle(scope, part); });
  // A power with a fraction for its exponent is a root only if its base is not negative.
  const Term exponent =
      expression->form.format.starts_with("power") ? expression->args[1]->value : 0;
  if (exponent->value && !exponent->is_integer()) scope.need({expression->args[0]->value});
  return {value, equation(scope, expression, inside, value, "evaluate")};
}

}  // namespace lemmata::language::coq
