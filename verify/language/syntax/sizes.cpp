#include "lemmata/language/syntax/sizes.hpp"

namespace lemmata::language {
namespace {

constexpr Variables kAll = ~Variables{0};

bool is_unknown(const Size::Part& part) { return part.scope < 0; }

/// The variables that a condition may restrict. One that reads a size or a parameter, or is a
/// definition, may restrict any.
Variables restricted_by(const Expr& condition) {
  const bool reads_size =
      condition.kind == Expr::Kind::kBuiltin &&
      (condition.builtin == Builtin::kRows || condition.builtin == Builtin::kCols);
  if (reads_size || condition.kind == Expr::Kind::kLocal) return kAll;
  if (condition.kind == Expr::Kind::kDefined && condition.is_condition) return kAll;
  if (condition.kind == Expr::Kind::kSubscript) return 0;
  Variables variables = condition.args.empty() ? condition.uses : 0;
  for (const Expr& argument : condition.args) variables |= restricted_by(argument);
  return variables;
}

/// By the conditions in `expr` that decide whether another part of it is evaluated.
Variables restricted_within(const Expr& expr) {
  const bool guards = expr.kind == Expr::Kind::kOp && expr.op >= Op::kAnd;
  Variables variables = guards ? restricted_by(expr.args[0]) : 0;
  for (const Expr& argument : expr.args) variables |= restricted_within(argument);
  return variables;
}

}  // namespace

SizeSolver::SizeSolver(const Problem& problem) {
  Variables restricted = restricted_within(problem.subject);
  for (const Expr& assumption : problem.assumptions) restricted |= restricted_by(assumption);
  for (const Definition& definition : problem.definitions) {
    for (const Definition::Rule& rule : definition.rules)
      restricted |= restricted_within(rule.body);
  }
  for (int i = 0; i < problem.size(); ++i) {
    if ((restricted & only(i)) == 0) free_.insert(problem.variables[i].name);
  }
}

Size SizeSolver::unknown() { return Size(Size::Part{.name = "any", .scope = -++unknowns_}); }

Size SizeSolver::resolved(const Size& size) const {
  Size result = size.constant;
  for (const Size::Part& part : size.parts) {
    const auto found = settled_.find(part.scope);
    result = result + (found == settled_.end() ? Size(part) : part.times * resolved(found->second));
  }
  return result;
}

Shape SizeSolver::resolved(const Shape& shape) const {
  return {shape.axes, resolved(shape.rows), resolved(shape.cols)};
}

bool SizeSolver::are_equal(const Size& a, const Size& b) const { return resolved(a - b) == 0; }

bool SizeSolver::may_be_equal(const Size& a, const Size& b) const {
  const Size difference = resolved(a - b);
  if (difference.parts.empty()) return difference.constant == 0;
  const auto is_free = [this](const Size::Part& part) {
    return part.scope == 0 && free_.contains(part.name);
  };
  return std::ranges::none_of(difference.parts, is_unknown) &&
         !std::ranges::all_of(difference.parts, is_free);
}

bool SizeSolver::fit(const Size& a, const Size& b) {
  const Size difference = resolved(a - b);
  const auto part = std::ranges::find_if(difference.parts, is_unknown);
  if (part == difference.parts.end() || std::abs(part->times) != 1) return may_be_equal(a, b);
  settled_[part->scope] = part->times * (Size(*part) - difference);
  return true;
}

bool SizeSolver::is_one_by_one(const Shape& a) const {
  return are_equal(a.rows, 1) && are_equal(a.cols, 1);
}

bool SizeSolver::may_be_one_by_one(const Shape& a) const {
  return may_be_equal(a.rows, 1) && may_be_equal(a.cols, 1);
}

bool SizeSolver::may_be_a_line(const Shape& a) const {
  return may_be_equal(a.rows, 1) || may_be_equal(a.cols, 1);
}

}  // namespace lemmata::language
