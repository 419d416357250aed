#include "lemmata/language/coq/statement.hpp"

#include <regex>

#include <fmt/format.h>

#include "lemmata/inputs/decimal.hpp"
#include "lemmata/language/core/functions/function.hpp"

namespace lemmata::language::coq {
namespace {

using Kind = Expr::Kind;

constexpr int kLongestFold = 200;

bool is_numeral(const Expr& expr) {
  const bool is_arithmetic = expr.op == Op::kNeg || (expr.op >= Op::kAdd && expr.op <= Op::kDiv);
  return expr.kind == Kind::kLiteral ||
         (expr.kind == Kind::kOp && is_arithmetic && std::ranges::all_of(expr.args, is_numeral));
}

class Translator {
 public:
  explicit Translator(const Problem& problem) : problem_(problem) {}

  Clause clause(const Expr& expr) {
    defined_.clear();
    const Phrase formula = of(expr);
    return {defined_, formula};
  }

  [[nodiscard]] Phrase variable_phrase(int i) const {
    const std::string name = name_in_coq(problem_.variables[i].name, fmt::format("variable_{}", i));
    return {leaf(name, variable(i)), written(variable(i))};
  }

  /// The `let` of each definition that has been used, in order.
  [[nodiscard]] std::string definitions() const {
    std::string text;
    for (const auto& entry : lets_) text += entry.second;
    return text;
  }

 private:
  Phrase of(const Expr& expr) {
    switch (expr.kind) {
      case Kind::kLiteral:
        return literal(expr);
      case Kind::kVariable:
        return variable_phrase(expr.index);
      case Kind::kLocal:
        return locals_[expr.index];
      case Kind::kDefined:
        return defined(expr);
      case Kind::kOp:
        return expr.op >= Op::kAnd ? choice(expr) : function(expr);
      case Kind::kFormula:
        return formula(expr);
      case Kind::kFold:
        return fold(expr);
      default:
        if (expr.kind == Kind::kBuiltin && expr.builtin == Builtin::kBinomial)
          throw NotExportable("it has a binomial coefficient");
        throw NotExportable("it has vectors or matrices, or a function of them");
    }
  }

  void require(const Phrase& condition) {
    const auto same = [&](const Phrase& other) {
      return other.shown->text == condition.shown->text;
    };
    if (std::ranges::none_of(defined_, same)) defined_.push_back(condition);
  }

  /// An expression that is evaluated only where the guard is true.
  Phrase guarded(const Phrase& guard, const Expr& expr) {
    const std::size_t before = defined_.size();
    Phrase result = of(expr);
    for (std::size_t k = before; k < defined_.size(); ++k)
      defined_[k] = implication(guard, defined_[k]);
    return result;
  }

  static Phrase literal(const Expr& expr) {
    static const std::regex decimal(R"(\d{1,100}(\.\d{1,100})?(e-?\d{1,3})?)");
    if (expr.literal->entries.size() != 1) throw NotExportable("it has vectors or matrices");
    const Rational& value = expr.literal->entries[0];
    const std::string typed = expr.where.text();
    // The bounds of `~=` are numbers too, but not the ones that were typed.
    if (denominator(value) == 1 || !std::regex_match(typed, decimal) ||
        exact_decimal(typed) != value)
      return constant(value);
    return {leaf(typed, Term(value)), leaf(typed, Term(value))};
  }

  /// A term in one variable, with `x` for that variable.
  static Phrase applied(Term term, const Phrase& x) {
    if (term->op == Op::kVariable) return x;
    if (term->value) return constant(*term->value);
    const auto& [a, b, c] = term->args;
    if (term->op == Op::kNot && a->op == Op::kEqual)
      return unequal(applied(a->args[0], x), applied(a->args[1], x));
    return phrase(term->op, b ? Phrases{applied(a, x), applied(b, x)} : Phrases{applied(a, x)});
  }

  void require_domain(Term domain, const Phrase& x) {
    if (domain->op == Op::kAnd) {
      for (const Term part : {domain->args[0], domain->args[1]}) require_domain(part, x);
    } else if (!domain->is(1)) {
      require(applied(domain, x));
    }
  }

  Phrase function(const Expr& expr) {
    if (expr.op == Op::kPi) return {written(make(Op::kPi)), written(make(Op::kPi))};
    Phrases args;
    for (const Expr& argument : expr.args) args.push_back(of(argument));
    const Phrase& a = args[0];
    if (expr.op == Op::kNeg && expr.args[0].kind == Kind::kLiteral && a.plain->value->is_integer())
      return constant(-*a.plain->value->value);
    if (expr.op == Op::kPow) return power(expr, a, args[1]);
    if (expr.op == Op::kFunction) {
      Phrase value = phrase(expr.op, args);
      require_domain(expr.op.function().domain(variable(0)), a);
      return value;
    }
    if (expr.op == Op::kDiv && (expr.args[1].kind != Kind::kLiteral || args[1].plain->value->is(0)))
      require(unequal(args[1], constant(0)));
    const bool is_order = expr.op == Op::kLess || expr.op == Op::kLessEqual;
    if (!is_order || expr.args[0].where.begin <= expr.args[1].where.begin)
      return phrase(expr.op, args);
    return phrase(
        {expr.op, expr.op == Op::kLess ? "{1} > {0}" : "{1} >= {0}", kComparison, {kSum, kSum}},
        args);
  }

  Phrase power(const Expr& expr, const Phrase& a, const Phrase& b) {
    const std::optional<Rational> n =
        is_numeral(expr.args[1]) ? b.plain->value->value : std::nullopt;
    const Phrase zero = constant(0);
    if (n && denominator(*n) == 1) {
      if (*n < 0) require(unequal(a, zero));
      return each({a}, [&n](std::vector<Expression> base) { return whole_power_of(base[0], *n); });
    }
    if (n) {
      require(phrase(*n < 0 ? Op::kLess : Op::kLessEqual, {zero, a}));
      return each({a, b}, [](std::vector<Expression> both) { return root_of(both[0], both[1]); });
    }
    require(phrase(Op::kOr, {phrase(Op::kLessEqual, {zero, a}), is_integer(b)}));
    require(phrase(Op::kOr, {unequal(a, zero), phrase(Op::kLessEqual, {zero, b})}));
    return phrase(Op::kPow, {a, b});
  }

  Phrase choice(const Expr& expr) {
    const Phrase first = of(expr.args[0]);
    const Phrase opposite = phrase(Op::kNot, {first});
    const Phrase second = guarded(expr.op == Op::kOr ? opposite : first, expr.args[1]);
    if (expr.op != Op::kIf) return phrase(expr.op, {first, second});
    const Phrase third = guarded(opposite, expr.args[2]);
    if (expr.is_condition)
      return phrase(Op::kAnd, {implication(first, second), implication(opposite, third)});
    return each({first, second, third}, [](std::vector<Expression> parts) {
      return choice_of(parts[0], parts[1], parts[2]);
    });
  }

  Phrase formula(const Expr& expr) {
    Phrases args;
    std::string call(expr.formula->coq_name);
    for (const Expr& argument : expr.args)
      call += ' ' + args.emplace_back(of(argument)).shown->operand();
    const auto before = std::ssize(defined_);
    locals_.swap(args);
    const Phrase meaning = of(*expr.body);
    locals_.swap(args);
    // That ln 2 is not 0 is no part of what was claimed.
    const auto is_evident = [](const Phrase& condition) {
      const Term truth = condition.plain->value;
      return truth->is_closed() && truth->span.defined && truth->span.low == 1;
    };
    defined_.erase(std::remove_if(defined_.begin() + before, defined_.end(), is_evident),
                   defined_.end());
    return expr.formula->coq_name.empty() ? meaning : shown_as(call, meaning);
  }

  /// `fun` of `count` more locals, whose names have two primes so that they hide nothing.
  std::string abstraction(const Expr& body, std::size_t count) {
    const Phrases outer_defined = defined_;
    std::string text = count == 0 ? "" : "fun";
    for (std::size_t k = 0; k < count; ++k) {
      const Expression name =
          leaf(fmt::format("t{}''", locals_.size()), variable(kMostVariables - 1));
      locals_.push_back({name, name});
      text += ' ' + name->text;
    }
    text += (count == 0 ? "" : " : R => ") + of(body).shown->text;
    locals_.resize(locals_.size() - count);
    defined_ = outer_defined;
    return text;
  }

  Phrase defined(const Expr& expr) {
    const Definition& definition = problem_.definitions[expr.index];
    if (definition.kind == Definition::Kind::kSequence) throw NotExportable("it has a sequence");
    if (++uses_ > kMostUses) throw NotExportable("its definitions expand to too much");
    const Expr& body = definition.rules[0].body;
    const std::string name = name_in_coq(definition.name, fmt::format("definition_{}", expr.index));
    std::string call = name;
    Phrases args;
    for (const Expr& argument : expr.args)
      call += ' ' + args.emplace_back(of(argument)).shown->operand();
    Phrases outer = std::exchange(locals_, {});
    if (!lets_.contains(expr.index)) {
      std::string text = fmt::format("  let {} := {} in\n", name, abstraction(body, args.size()));
      lets_[expr.index] = std::move(text);
    }
    locals_ = args;
    const Phrase meaning = of(body);
    locals_ = std::move(outer);
    return shown_as(call, meaning, args.empty() ? kAtom : kApplication);
  }

  Phrase fold(const Expr& expr) {
    if (expr.is_condition) throw NotExportable("it has 'all'");
    std::array<Rational, 2> ends;
    for (const int k : {0, 1}) {
      if (!is_numeral(expr.args[k]) || !of(expr.args[k]).plain->value->is_integer())
        throw NotExportable("a sum, product, max or min has a range that is not two numerals");
      ends[k] = *of(expr.args[k]).plain->value->value;
    }
    if (ends[1] < ends[0] || ends[1] - ends[0] >= kLongestFold)
      throw NotExportable(
          fmt::format("a range of a sum is empty, or above {} terms", kLongestFold));
    Phrase total;
    for (Rational k = ends[0]; k <= ends[1]; ++k) {
      locals_.push_back(constant(k));
      total = total.plain ? phrase(expr.op, {total, of(expr.args[2])}) : of(expr.args[2]);
      locals_.pop_back();
    }
    const std::map<Op, std::string_view> names{
        {Op::kAdd, "Rplus"}, {Op::kMul, "Rmult"}, {Op::kMin, "Rmin"}, {Op::kMax, "Rmax"}};
    return shown_as(fmt::format("over {} {} {} ({})", names.at(expr.op), number(ends[0])->operand(),
                                number(ends[1] - ends[0])->text, abstraction(expr.args[2], 1)),
                    total);
  }

  static constexpr int kMostUses = 20'000;

  const Problem& problem_;
  Phrases locals_;
  Phrases defined_;
  std::map<int, std::string> lets_;
  int uses_ = 0;
};

}  // namespace

std::string TheoremText::text(Expression Phrase::*part) const {
  const auto operand = [part](const Phrase& item, int level) {
    const Expression& e = item.*part;
    return e->form.level <= level ? e->text : e->operand();
  };
  std::string result;
  std::string closing;
  for (const Clause& clause : clauses) {
    for (const Phrase& condition : clause.defined)
      result += fmt::format("  {} /\\ (* definedness *)\n", operand(condition, kComparison));
    if (&clause == &clauses.back())
      return fmt::format("{}  {}{}", result, operand(clause.formula, kConjunction), closing);
    result += fmt::format("  {}{} ->\n", clause.defined.empty() ? "" : "(",
                          operand(clause.formula, kDisjunction));
    if (!clause.defined.empty()) closing += ')';
  }
  return result;
}

TheoremText statement_of(const Problem& problem) {
  if (!problem.is_scalar() || !problem.draws.empty())
    throw NotExportable("it has vectors, matrices or random variables");
  Translator translator(problem);
  TheoremText statement;
  for (int i = 0; i < problem.size(); ++i) {
    const Variable& declared = problem.variables[i];
    const Phrase x = translator.variable_phrase(i);
    statement.binders += (i == 0 ? "  forall " : " ") + x.shown->text;
    if (declared.is_integer()) {
      statement.clauses.push_back({{}, is_integer(x)});
      statement.ranges.emplace_back(i, std::nullopt);
    }
    for (const bool upper : {false, true}) {
      const Variable::Bound& bound = upper ? declared.high : declared.low;
      if (!bound.at) continue;
      Clause& clause = statement.clauses.emplace_back(translator.clause(*bound.at));
      clause.formula = phrase(bound.open ? Op::kLess : Op::kLessEqual,
                              upper ? Phrases{x, clause.formula} : Phrases{clause.formula, x});
      statement.ranges.emplace_back(i, upper);
    }
  }
  for (const Expr& assumption : problem.assumptions)
    statement.clauses.push_back(translator.clause(assumption));
  statement.clauses.push_back(translator.clause(problem.subject));
  if (problem.size() > 0) statement.binders += " : R,\n";
  statement.binders += translator.definitions();
  return statement;
}

}  // namespace lemmata::language::coq
