#include "lemmata/language/kernel/induction/translation.hpp"

#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {
namespace {

/// A number, or with a length a column whose entry at open_position() is `term`. A column always
/// holds an entry of a variable of that length, which checks the range of an index.
struct Operand {
  Term term;
  Term length;
};
using Operands = std::vector<Operand>;

class IndexedTranslator {
  using Kind = Expr::Kind;

 public:
  explicit IndexedTranslator(const Problem& problem) : problem_(problem) {}

  Term number(const Expr& expr, const Operands& locals) {
    const Operand value = of(expr, locals);
    if (value.length) refuse(expr);
    return value.term;
  }

 private:
  static constexpr int kMostDepth = 300;
  static constexpr int kMostNodes = 20'000;

  [[noreturn]] static void refuse(const Expr& expr) {
    throw Unevaluable("induction does not take " + expr.where.text());
  }

  Operand of(const Expr& expr, const Operands& locals) {
    spend(200);
    if (++depth_ > kMostDepth || ++nodes_ > kMostNodes) throw Unevaluable("it is too large");
    const Operand value = expr.kind == Kind::kFold ? fold(expr, locals) : apply(expr, locals);
    --depth_;
    return value;
  }

  Operand fold(const Expr& expr, Operands locals) {
    const Term from = number(expr.args[0], locals);
    const Term to = number(expr.args[1], locals);
    const Term counter = open_counter(open_folds_++);
    locals.push_back({counter});
    const Term body = number(expr.args[2], locals);
    --open_folds_;
    return {fold_term(expr.op, from, to, counter, body)};
  }

  Operand apply(const Expr& expr, const Operands& locals) {
    if (expr.kind == Kind::kTabulate) refuse(expr);
    if (expr.kind == Kind::kSubscript && expr.args.size() == 2 && is_sequence(expr.args[0]))
      return {
          Indexed{Indexed::Kind::kEntry, expr.args[0].index, number(expr.args[1], locals)}.term()};
    Operands args;
    for (const Expr& argument : expr.args) args.push_back(of(argument, locals));
    switch (expr.kind) {
      case Kind::kLiteral:
        if (expr.literal->entries.size() != 1) break;
        return {Term(expr.literal->entries[0])};
      case Kind::kVariable:
        return declared(expr);
      case Kind::kLocal:
        return locals.at(expr.index);
      case Kind::kDefined:
        return defined(expr, args);
      case Kind::kOp:
        return operation(expr, args);
      case Kind::kFormula:
        if (common_length(expr, args)) break;
        return of(*expr.body, args);
      case Kind::kReduce:
        return args[0].length ? reduced(expr.op, args[0]) : args[0];
      case Kind::kSubscript:
        if (args.size() != 2 || !args[0].length || args[1].length) break;
        return {entry_at(args[0], args[1].term)};
      case Kind::kBuiltin:
        return builtin(expr, args);
      case Kind::kInfinity:
      case Kind::kFold:
      case Kind::kTabulate:
      case Kind::kList:
      case Kind::kAll:
      case Kind::kExpectation:
        break;
    }
    refuse(expr);
  }

  [[nodiscard]] bool is_sequence(const Expr& expr) const {
    return expr.kind == Kind::kVariable && expr.index < problem_.size() &&
           problem_.variables[expr.index].is_sequence();
  }

  Operand declared(const Expr& expr) {
    if (expr.index >= problem_.size()) refuse(expr);
    const Variable& declaration = problem_.variables[expr.index];
    if (declaration.is_scalar()) return {variable(expr.index)};
    if (declaration.domain != Variable::Domain::kVector || is_sequence(expr)) refuse(expr);
    return {Indexed{Indexed::Kind::kEntry, expr.index, open_position()}.term(),
            number(declaration.args[0], {})};
  }

  Operand defined(const Expr& expr, const Operands& args) {
    const Definition& definition = problem_.definitions[expr.index];
    if (expr.is_entrywise()) refuse(expr);
    if (definition.kind != Definition::Kind::kSequence) return of(definition.rules[0].body, args);
    if (args[0].length || !expr.shape || !expr.shape->is_number()) refuse(expr);
    return {Indexed{Indexed::Kind::kElement, expr.index, args[0].term}.term()};
  }

  static Term entry_at(const Operand& column, Term index) {
    return replace(column.term, {{open_position(), index}});
  }

  /// None if all are numbers.
  static Term common_length(const Expr& expr, const Operands& args) {
    Term length;
    for (const Operand& argument : args) {
      if (length && argument.length && argument.length != length) refuse(expr);
      if (argument.length) length = argument.length;
    }
    return length;
  }

  static bool acts_on_each_entry(const Expr& expr, const Operands& args) {
    if (expr.is_entrywise() || args.size() == 1) return true;
    const bool both = args[0].length && args[1].length;
    if (expr.op == Op::kAdd || expr.op == Op::kSub) return both;
    return (expr.op == Op::kMul && !both) || (expr.op == Op::kDiv && !args[1].length);
  }

  static Operand operation(const Expr& expr, Operands args) {
    const Term length = common_length(expr, args);
    if (length && !acts_on_each_entry(expr, args)) refuse(expr);
    args.resize(3);
    return {make(expr.op, args[0].term, args[1].term, args[2].term), length};
  }

  static Operand reduced(Op op, const Operand& column) {
    return {fold_term(op, 1, column.length, open_position(), column.term)};
  }

  static Operand builtin(const Expr& expr, const Operands& args) {
    const Term length = common_length(expr, args);
    if (!length || !args[0].length) refuse(expr);
    const Term x = args[0].term;
    if (expr.builtin == Builtin::kDot && args[1].length)
      return reduced(Op::kAdd, {x * args[1].term, length});
    if (expr.builtin != Builtin::kNorm) refuse(expr);
    if (args.size() == 1 || args[1].term->is(2))
      return {make(fn::kSqrt, reduced(Op::kAdd, {x * x, length}).term)};
    if (!args[1].term->is(1)) refuse(expr);
    return reduced(Op::kAdd, {make(fn::kAbs, x), length});
  }

  const Problem& problem_;
  int open_folds_ = 0;
  int depth_ = 0;
  int nodes_ = 0;
};

}  // namespace

Term indexed_term(const Problem& problem, const Expr& expr, const std::vector<Term>& locals) {
  Operands operands;
  for (const Term local : locals) operands.push_back({local});
  return IndexedTranslator(problem).number(expr, operands);
}

}  // namespace lemmata::language
