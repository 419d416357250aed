#include "lemmata/language/core/terms/calculus.hpp"

#include <map>
#include <set>

#include "lemmata/language/core/functions/function.hpp"

namespace lemmata::language {
namespace {

/// Unlike `*`, it drops a factor beside a zero. The term being differentiated keeps the domain.
Term times(Term a, Term b) { return a->is(0) || b->is(0) ? 0 : a * b; }

Term differentiate(Term term, int variable) {
  const auto& [a, b, c] = term->args;
  const bool may_jump = term->op > Op::kMax || term->op == Op::kNot;
  if (may_jump) return undefined("the derivative of a jump");
  const Term da = a ? derivative(a, variable) : 0;
  if (da->op == Op::kUndefined) return da;
  const Term db = b ? derivative(b, variable) : 0;
  if (db->op == Op::kUndefined) return db;
  // clang-format off
  switch (term->op.kind()) {
    case Op::kVariable: return 1;
    case Op::kNeg: return -da;
    case Op::kFunction: return times(term->op.function().derivative(a, term), da);
    case Op::kAdd: return da + db;
    case Op::kSub: return da - db;
    case Op::kMul: return times(da, b) + times(a, db);
    case Op::kDiv: return (da->is(0) ? da : da / b) - times(times(a, db), pow(b, -2));
    case Op::kPow:
      if (!b->depends_on(variable)) return times(b * pow(a, b - 1), da);
      return term * (db * make(fn::kLog, a) + times(b / a, da));
    case Op::kMin: case Op::kMax:
      return (da + db + make(fn::kSign, term->op == Op::kMax ? a - b : b - a) * (da - db)) / 2;
    case Op::kConstant: case Op::kPi: case Op::kEnclosed: case Op::kUndefined: case Op::kNot:
    case Op::kLess: case Op::kLessEqual: case Op::kEqual: case Op::kAnd: case Op::kOr: case Op::kIf:
      break;
  }
  // clang-format on
  return undefined("this derivative");
}

Term domain_of_power(Term a, Term b) {
  if (b->is_integer()) return *b->value < 0 ? non_zero(a) : 1;
  if (b->value) return make(*b->value < 0 ? Op::kLess : Op::kLessEqual, 0, a);
  return make(Op::kAnd, make(Op::kLessEqual, 0, a),
              make(Op::kOr, make(Op::kLess, 0, a), make(Op::kLessEqual, 0, b)));
}

/// Enough for the operation to be defined, given that its arguments are.
Term domain_of(Term term) {
  const Term a = term->args[0];
  // clang-format off
  switch (term->op.kind()) {
    case Op::kFunction: return term->op.function().domain(a);
    case Op::kDiv: return non_zero(term->args[1]);
    case Op::kPow: return domain_of_power(a, term->args[1]);
    case Op::kUndefined: break;
    case Op::kConstant: case Op::kVariable: case Op::kPi: case Op::kEnclosed: case Op::kNeg:
    case Op::kNot: case Op::kAdd: case Op::kSub: case Op::kMul: case Op::kMin: case Op::kMax:
    case Op::kLess: case Op::kLessEqual: case Op::kEqual: case Op::kAnd: case Op::kOr: case Op::kIf:
      return 1;
  }
  // clang-format on
  return 0;
}

/// 0 if it is zero or unknown.
int sign_of(const Tendency& x) {
  if (!x.value) return x.infinity;
  if (!x.value->is_closed() || !x.value->span.defined || x.value->span.contains_zero()) return 0;
  return x.value->span.low > 0 ? 1 : -1;
}

/// At least one of the two is infinite, and neither is unknown.
Tendency operator_at_infinity(Term term, const Tendency& a, const Tendency& b) {
  const int b_infinity = term->op == Op::kSub ? -b.infinity : b.infinity;
  if (term->op == Op::kAdd || term->op == Op::kSub) {
    return {{}, std::clamp(a.infinity + b_infinity, -1, 1)};
  }
  if (term->op == Op::kDiv && b.infinity != 0) return a.value ? Tendency{0} : Tendency{};
  if (term->op == Op::kMul || term->op == Op::kDiv) return {{}, sign_of(a) * sign_of(b)};
  const Term exponent = term->args[1];
  if (term->op != Op::kPow || !exponent->value || exponent->is(0)) return {};
  if (*exponent->value < 0) return {0};
  return {{}, numerator(*exponent->value) % 2 == 0 ? 1 : a.infinity};
}

Tendency combine(Term term, const Tendency& a, const Tendency& b, std::vector<Term>& needed) {
  if (term->op == Op::kIf || !a.is_known() || (term->args[1] && !b.is_known())) return {};
  if (term->op == Op::kFunction) {
    const Tendency at_end = term->op.function().at_ends(a);
    if (at_end.is_known() || a.infinity != 0) return at_end;
  }
  if (a.infinity != 0 && term->op == Op::kNeg) return {{}, -a.infinity};
  if (a.infinity != 0 || b.infinity != 0) return operator_at_infinity(term, a, b);
  // Every other operation is continuous on its domain; a power is not at 0^0.
  if (term->op == Op::kPow && b.value != term->args[1]) needed.push_back(make(fn::kLog, a.value));
  return {needed.emplace_back(make(term->op, a.value, b.value))};
}

}  // namespace

Term derivative(Term term, int variable) {
  if (!term->depends_on(variable)) return 0;
  if (std::ssize(term->derivatives) <= variable) term->derivatives.resize(variable + 1);
  if (!term->derivatives[variable]) term->derivatives[variable] = differentiate(term, variable);
  return term->derivatives[variable];
}

std::vector<Condition> conditions_of(Term term) {
  std::vector<Condition> conditions;
  std::set<std::pair<Term, Term>> seen;
  const std::function<void(Term, Term)> visit = [&](Term part, Term guard) {
    if (!part || part->total || seen.contains({part, 1}) || !seen.emplace(part, guard).second) {
      return;
    }
    const Term first = part->args[0];
    visit(first, guard);
    if (part->op < Op::kAnd) {
      visit(part->args[1], guard);
      const Condition condition{guard, domain_of(part)};
      const bool is_new = std::ranges::find(conditions, condition) == conditions.end();
      if (is_new && !condition.formula->is(1)) conditions.push_back(condition);
      return;
    }
    const Term otherwise = make(Op::kAnd, guard, make(Op::kNot, first));
    visit(part->args[1], part->op == Op::kOr ? otherwise : make(Op::kAnd, guard, first));
    visit(part->args[2], otherwise);
  };
  visit(term, 1);
  return conditions;
}

Limit limit(Term term, int variable, Term end, int sign_of_infinity) {
  Limit result;
  std::map<Term, Tendency> tendencies;
  const auto of = [&](Term part) {
    return part && part->depends_on(variable) ? tendencies.at(part) : Tendency{part};
  };
  for (const Term part : subterms(term)) {
    if (!part->depends_on(variable)) continue;
    tendencies[part] = part->op == Op::kVariable
                           ? Tendency{end, end ? 0 : sign_of_infinity}
                           : combine(part, of(part->args[0]), of(part->args[1]), result.needed);
  }
  result.value = of(term).value;
  return result;
}

}  // namespace lemmata::language
