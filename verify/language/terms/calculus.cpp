#include "lemmata/language/terms/calculus.hpp"

#include <map>
#include <set>

namespace lemmata::language {
namespace {

/// Unlike `*`, it drops a factor beside a zero. The term being differentiated keeps the domain.
Term times(Term a, Term b) { return a->is(0) || b->is(0) ? 0 : a * b; }

Term outer_derivative(Term term) {
  const Term u = term->args[0];
  const auto bell = [u] { return 2 / make(Op::kSqrt, make(Op::kPi)) * make(Op::kExp, -pow(u, 2)); };
  // clang-format off
  switch (term->op) {
    case Op::kNeg: return -1;
    case Op::kAbs: return make(Op::kSign, u);
    case Op::kSign: return 0;
    case Op::kSqrt: return Term(Rational(1, 2)) / term;
    case Op::kExp: return term;
    case Op::kLog: return pow(u, -1);
    case Op::kSin: return make(Op::kCos, u);
    case Op::kCos: return -make(Op::kSin, u);
    case Op::kTan: return 1 + pow(term, 2);
    case Op::kAsin: return pow(make(Op::kSqrt, 1 - pow(u, 2)), -1);
    case Op::kAcos: return -pow(make(Op::kSqrt, 1 - pow(u, 2)), -1);
    case Op::kAtan: return pow(1 + pow(u, 2), -1);
    case Op::kSinh: return make(Op::kCosh, u);
    case Op::kCosh: return make(Op::kSinh, u);
    case Op::kTanh: return 1 - pow(term, 2);
    case Op::kErf: return bell();
    case Op::kErfc: return -bell();
    default: return undefined("the derivative of a jump");
  }
  // clang-format on
}

Term differentiate(Term term, int variable) {
  if (term->op == Op::kVariable) return 1;
  const Term a = term->args[0];
  const Term b = term->args[1];
  if (term->op > Op::kMax) return undefined("the derivative of a jump");
  const Term da = derivative(a, variable);
  if (da->op == Op::kUndefined) return da;
  if (!b) return times(outer_derivative(term), da);
  const Term db = derivative(b, variable);
  if (db->op == Op::kUndefined) return db;
  switch (term->op) {
    case Op::kAdd:
      return da + db;
    case Op::kSub:
      return da - db;
    case Op::kMul:
      return times(da, b) + times(a, db);
    case Op::kDiv:
      return (da->is(0) ? da : da / b) - times(times(a, db), pow(b, -2));
    case Op::kPow:
      if (!b->depends_on(variable)) return times(b * pow(a, b - 1), da);
      return term * (db * make(Op::kLog, a) + times(b / a, da));
    default:
      return (da + db + make(Op::kSign, term->op == Op::kMax ? a - b : b - a) * (da - db)) / 2;
  }
}

Term non_zero(Term u) {
  if (u->op == Op::kExp || u->op == Op::kCosh) return 1;
  if (u->op == Op::kMul) return make(Op::kAnd, non_zero(u->args[0]), non_zero(u->args[1]));
  const bool follows_argument = u->op == Op::kNeg || u->op == Op::kSqrt || u->op == Op::kAbs ||
                                u->op == Op::kPow || u->op == Op::kDiv;
  return follows_argument ? non_zero(u->args[0]) : make(Op::kNot, make(Op::kEqual, u, 0));
}

Term domain_of_power(Term a, Term b) {
  if (b->is_whole()) return *b->value < 0 ? non_zero(a) : 1;
  if (b->value) return make(*b->value < 0 ? Op::kLess : Op::kLessEqual, 0, a);
  return make(Op::kAnd, make(Op::kLessEqual, 0, a),
              make(Op::kOr, make(Op::kLess, 0, a), make(Op::kLessEqual, 0, b)));
}

/// Enough for the operation to be defined, given that its arguments are.
Term domain_of(Term term) {
  const Term a = term->args[0];
  // clang-format off
  switch (term->op) {
    case Op::kUndefined: case Op::kFactorial: return 0;
    case Op::kSign: return non_zero(a);
    case Op::kSqrt: return make(Op::kLessEqual, 0, a);
    case Op::kLog: return make(Op::kLess, 0, a);
    case Op::kTan: return non_zero(make(Op::kCos, a));
    case Op::kAsin: case Op::kAcos:
      return make(Op::kAnd, make(Op::kLessEqual, -1, a), make(Op::kLessEqual, a, 1));
    case Op::kDiv: return non_zero(term->args[1]);
    case Op::kPow: return domain_of_power(a, term->args[1]);
    default: return 1;
  }
  // clang-format on
}

/// A finite value, an infinity, or with neither, unknown.
struct Tendency {
  Term value;
  int infinity = 0;

  /// 0 if it is zero or unknown.
  [[nodiscard]] int sign() const {
    if (!value) return infinity;
    if (!value->is_closed() || !value->span.defined || value->span.contains_zero()) return 0;
    return value->span.low > 0 ? 1 : -1;
  }
};

Tendency function_at_infinity(Op op, int sign) {
  // clang-format off
  switch (op) {
    case Op::kNeg: return {{}, -sign};
    case Op::kSqrt: case Op::kLog: case Op::kSinh: return {{}, sign};
    case Op::kAbs: case Op::kCosh: return {{}, 1};
    case Op::kExp: return sign > 0 ? Tendency{{}, 1} : Tendency{0};
    case Op::kAtan: return {sign * make(Op::kPi) / 2};
    case Op::kTanh: case Op::kErf: return {sign};
    case Op::kErfc: return {1 - sign};
    default: return {};
  }
  // clang-format on
}

/// At least one of the two is infinite, and neither is unknown.
Tendency operator_at_infinity(Term term, const Tendency& a, const Tendency& b) {
  const int b_infinity = term->op == Op::kSub ? -b.infinity : b.infinity;
  if (term->op == Op::kAdd || term->op == Op::kSub) {
    return {{}, std::clamp(a.infinity + b_infinity, -1, 1)};
  }
  if (term->op == Op::kDiv && b.infinity != 0) return a.value ? Tendency{0} : Tendency{};
  if (term->op == Op::kMul || term->op == Op::kDiv) return {{}, a.sign() * b.sign()};
  const Term exponent = term->args[1];
  if (term->op != Op::kPow || !exponent->value || exponent->is(0)) return {};
  if (*exponent->value < 0) return {0};
  return {{}, numerator(*exponent->value) % 2 == 0 ? 1 : a.infinity};
}

Tendency combine(Term term, const Tendency& a, const Tendency& b, std::vector<Term>& needed) {
  const auto unknown = [](const Tendency& x) { return !x.value && x.infinity == 0; };
  if (term->op == Op::kIf || unknown(a) || (term->args[1] && unknown(b))) return {};
  if (a.infinity != 0 && !term->args[1]) return function_at_infinity(term->op, a.infinity);
  if (a.infinity != 0 || b.infinity != 0) return operator_at_infinity(term, a, b);
  if (term->op == Op::kLog && a.value->is(0)) return {{}, -1};
  // Every other operation is continuous on its domain; a power is not at 0^0.
  if (term->op == Op::kPow && b.value != term->args[1]) needed.push_back(make(Op::kLog, a.value));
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
