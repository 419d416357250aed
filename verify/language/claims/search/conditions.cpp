#include "lemmata/language/claims/search/conditions.hpp"

#include "lemmata/language/core/functions/function.hpp"

namespace lemmata::language {
namespace {

bool calls(const Expr& expr, Builtin builtin) {
  return expr.kind == Expr::Kind::kBuiltin && expr.builtin == builtin;
}

std::optional<Rational> written_number(const Expr& expr) {
  if (expr.kind != Expr::Kind::kLiteral || expr.literal->entries.size() != 1) return std::nullopt;
  return expr.literal->entries[0];
}

bool is_written_zero(const Expr& expr) {
  return written_number(expr) == Rational(0) ||
         (applies(expr, Op::kMul) && std::ranges::any_of(expr.args, is_written_zero));
}

/// The E of E'*E or E*E'.
const Expr* gram_factor(const Expr& expr) {
  if (!applies(expr, Op::kMul) || expr.is_entrywise()) return nullptr;
  for (const int side : {0, 1}) {
    const Expr& turned = expr.args[side];
    if (calls(turned, Builtin::kTranspose) && are_alike(turned.args[0], expr.args[1 - side]))
      return &expr.args[1 - side];
  }
  return nullptr;
}

/// Whether `size` is never negative, and is 0 just where all that it adds to `parts` are.
bool add_vanishing(const Problem& problem, const Expr& size, bool is_number,
                   std::vector<const Expr*>& parts) {
  const Expr& expr = unfolded(problem, size);
  const auto is_size = [&](const Expr& part) {
    return add_vanishing(problem, part, is_number, parts);
  };
  const auto add = [&](const Expr& part) {
    parts.push_back(&unfolded(problem, part));
    return true;
  };
  if (calls(expr, Builtin::kNorm) || calls(expr, Builtin::kFro) || calls(expr, Builtin::kNuclear) ||
      calls(expr, Builtin::kSigmaMax) || applies(expr, fn::kAbs) ||
      (calls(expr, Builtin::kDot) && are_alike(expr.args[0], expr.args[1]))) {
    return add(expr.args[0]);
  }
  if (const Expr* factor = gram_factor(calls(expr, Builtin::kTrace) ? expr.args[0] : expr))
    return is_number && add(*factor);
  if (expr.kind == Expr::Kind::kReduce && (expr.op == Op::kAdd || expr.op == Op::kMax))
    return add_vanishing(problem, expr.args[0], false, parts);
  if (applies(expr, Op::kAdd) || applies(expr, Op::kMax) || applies(expr, fn::kSqrt))
    return std::ranges::all_of(expr.args, is_size);
  if (!applies(expr, Op::kPow) || written_number(expr.args[1]) != Rational(2) ||
      !(is_number || expr.is_entrywise())) {
    return false;
  }
  const std::size_t before = parts.size();
  if (is_size(expr.args[0])) return true;
  parts.resize(before);
  return add(expr.args[0]);
}

/// Doubles compare two sides relative to their size, so a difference is taken apart.
Expr vanishing_of(const Expr& expr) {
  if (applies(expr, Op::kSub)) return combined(Op::kEqual, expr.args);
  if (applies(expr, Op::kAdd))
    return combined(Op::kEqual, {expr.args[0], combined(Op::kNeg, {expr.args[1]})});
  return combined(Op::kEqual, {expr, combined(Op::kMul, {expr, literal_expr(0, expr.where)})});
}

}  // namespace

const Expr& unfolded(const Problem& problem, const Expr& expr) {
  const Expr* body = &expr;
  while (body->kind == Expr::Kind::kDefined && body->args.empty())
    body = &problem.definitions[body->index].rules[0].body;
  return *body;
}

bool are_alike(const Expr& a, const Expr& b) {
  const bool is_numbered = a.kind == Expr::Kind::kFold || a.kind == Expr::Kind::kTabulate;
  return a.kind == b.kind && a.op == b.op && a.builtin == b.builtin && a.formula == b.formula &&
         (is_numbered || a.index == b.index) && a.is_entrywise() == b.is_entrywise() &&
         (!a.literal || (b.literal && a.literal->entries == b.literal->entries)) &&
         std::ranges::equal(a.args, b.args, are_alike);
}

Expr combined(Op op, std::vector<Expr> args) {
  Expr expr{.kind = Expr::Kind::kOp, .where = args[0].where, .op = op, .shape = args[0].shape};
  expr.is_condition = op == Op::kNot || op >= Op::kLess;
  for (const Expr& argument : args) {
    expr.height = std::max(expr.height, argument.height + 1);
    expr.size += argument.size;
    expr.uses |= argument.uses;
    expr.first_local = std::min(expr.first_local, argument.first_local);
  }
  expr.args = std::move(args);
  return expr;
}

Expr opposite_of(const Expr& condition) {
  if (applies(condition, Op::kNot)) return condition.args[0];
  if (!applies(condition, Op::kLess) && !applies(condition, Op::kLessEqual))
    return combined(Op::kNot, {condition});
  Expr turned = condition;
  turned.op = condition.op == Op::kLess ? Op::kLessEqual : Op::kLess;
  std::swap(turned.args[0], turned.args[1]);
  return turned;
}

Expr falsehood_at(const Excerpt& where) {
  return combined(Op::kLessEqual, {literal_expr(1, where), literal_expr(0, where)});
}

std::vector<Expr> equations_in(const Problem& problem, const Expr& condition, double tolerance) {
  const bool is_equation = applies(condition, Op::kEqual);
  const bool is_bound =
      applies(condition, Op::kLessEqual) || (tolerance > 0 && applies(condition, Op::kLess));
  if (!is_equation && !is_bound) return {};
  const int side = is_equation && written_number(condition.args[0]) ? 1 : 0;
  const std::optional<Rational> bound = written_number(unfolded(problem, condition.args[1 - side]));
  std::vector<const Expr*> parts;
  if (!bound || *bound < 0 || *bound > Rational(is_bound ? tolerance : 0) ||
      !add_vanishing(problem, condition.args[side], true, parts)) {
    return {};
  }
  std::vector<Expr> equations;
  for (const Expr* part : parts)
    equations.emplace_back(vanishing_of(*part)).where = condition.where;
  return equations;
}

std::optional<Expr> equation_between(const Expr& one, const Expr& other) {
  const auto is_order = [](const Expr& expr) {
    return applies(expr, Op::kLessEqual) || (calls(expr, Builtin::kIsPsd) && expr.args.size() == 2);
  };
  if (!is_order(one) || !is_order(other) || !are_alike(one.args[0], other.args[1]) ||
      !are_alike(one.args[1], other.args[0])) {
    return std::nullopt;
  }
  Expr equation = combined(Op::kEqual, one.args);
  equation.where = one.where;
  return equation;
}

bool sets_to_zero(const Expr& equation) {
  const auto is_variable = [](const Expr& side) { return side.kind == Expr::Kind::kVariable; };
  return std::ranges::any_of(equation.args, is_variable) &&
         std::ranges::any_of(equation.args, is_written_zero);
}

std::optional<int> orthogonal_in(const Expr& condition) {
  for (int side = 0; side < 2 && applies(condition, Op::kEqual); ++side) {
    const Expr* factor = gram_factor(condition.args[side]);
    if (factor != nullptr && factor->kind == Expr::Kind::kVariable &&
        calls(condition.args[1 - side], Builtin::kIdentity)) {
      return factor->index;
    }
  }
  return std::nullopt;
}

}  // namespace lemmata::language
