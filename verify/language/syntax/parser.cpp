#include "lemmata/language/syntax/parser.hpp"

#include <fmt/format.h>

#include "lemmata/inputs/decimal.hpp"
#include "lemmata/language/core/terms/cost.hpp"

namespace lemmata::language {
namespace {

using Kind = Expr::Kind;

constexpr int kMostNesting = 100;
constexpr int kMostHeight = 500;
constexpr int kMostSize = 250'000;

void require(const Expr& expr, bool condition) {
  if (expr.is_condition == condition) return;
  throw expr.where.error(condition
                             ? "this is a number, where a condition such as 'a <= b' is needed."
                             : "this is a condition, where a number is needed. "
                               "if(condition, 1, 0) makes one.");
}

bool is_zero(const Expr& expr) {
  return expr.kind == Kind::kLiteral && expr.literal->entries == std::vector{Rational(0)};
}

Expr::Notation notation_of(const Token& sign) {
  return sign.text.starts_with('.') ? Expr::Notation::kDotted : Expr::Notation::kPlain;
}

}  // namespace

Parser::Nesting::Nesting(Parser& parser) : parser_(parser) {
  if (++parser.nesting_ <= kMostNesting) return;
  throw parser.tokens_.peek().where.error(
      fmt::format("more than {} levels of nesting.", kMostNesting));
}

Expr Parser::node(Kind kind, const Excerpt& start, std::vector<Expr> args) const {
  Expr expr{.kind = kind, .where = tokens_.since(start), .args = std::move(args)};
  for (const Expr& argument : expr.args) {
    expr.height = std::max(expr.height, argument.height + 1);
    expr.first_local = std::min(expr.first_local, argument.first_local);
    expr.size += argument.size;
    if (expr.size > kMostSize)
      throw start.error(fmt::format("more than {} operations. Use 'let' or load(...).", kMostSize));
  }
  if (expr.height > kMostHeight) {
    throw tokens_.peek().where.error(
        fmt::format("more than {} operations in a row. Use sum(...) or 'let'.", kMostHeight));
  }
  return expr;
}

Expr Parser::operation(Op op, const Excerpt& start, std::vector<Expr> args) const {
  const bool logical = op == Op::kNot || op == Op::kAnd || op == Op::kOr;
  for (const Expr& argument : args) require(argument, logical);
  Expr expr = node(Kind::kOp, start, std::move(args));
  expr.op = op;
  expr.is_condition = logical || op >= Op::kLess;
  return expr;
}

Expr Parser::built_in(Builtin builtin, const Excerpt& start, std::vector<Expr> args) const {
  Expr expr = node(Kind::kBuiltin, start, std::move(args));
  expr.builtin = builtin;
  expr.is_condition = builtin == Builtin::kIsPsd || builtin == Builtin::kIsPd;
  return expr;
}

Expr Parser::constant(const Rational& value, const Excerpt& start) const {
  Expr expr = node(Kind::kLiteral, start);
  expr.literal = std::make_shared<const Literal>(Literal{1, 1, {value}, {to_span(value)}});
  expr.size += static_cast<int>(size_of(value) / 32);
  return expr;
}

Expr Parser::number() {
  Expr expr = anything();
  require(expr, false);
  return expr;
}

Expr Parser::side() {
  Expr expr = sum();
  require(expr, false);
  return expr;
}

Expr Parser::condition() {
  Expr expr = anything();
  if (!expr.is_condition && tokens_.peek().kind != Token::Kind::kEnd && !tokens_.at(")") &&
      !tokens_.at(",")) {
    throw tokens_.unexpected("a comparison");
  }
  require(expr, true);
  return expr;
}

Expr Parser::anything(bool in_a_list) {
  const Excerpt start = tokens_.peek().where;
  const std::string outer_bar = std::exchange(open_bar_, {});
  const bool outer_list = std::exchange(in_a_list_, in_a_list);
  Expr expr = conjunction();
  while (tokens_.accept("or"))
    expr = operation(Op::kOr, start, list_of(std::move(expr), conjunction()));
  if (tokens_.accept("=>")) {
    const Nesting nesting(*this);
    Expr opposite = operation(Op::kNot, start, list_of(std::move(expr)));
    expr = operation(Op::kOr, start, list_of(std::move(opposite), anything()));
  }
  open_bar_ = outer_bar;
  in_a_list_ = outer_list;
  return expr;
}

Expr Parser::conjunction() {
  const Excerpt start = tokens_.peek().where;
  Expr expr = negation();
  while (tokens_.accept("and"))
    expr = operation(Op::kAnd, start, list_of(std::move(expr), negation()));
  return expr;
}

Expr Parser::negation() {
  const Excerpt start = tokens_.peek().where;
  int count = 0;
  while (tokens_.accept("not")) ++count;
  Expr expr = comparisons();
  for (; count > 0; --count) expr = operation(Op::kNot, start, list_of(std::move(expr)));
  return expr;
}

Expr Parser::comparisons() {
  const Excerpt start = tokens_.peek().where;
  Expr left = sum();
  std::optional<Expr> chain;
  const auto add = [&](Expr link) {
    chain = chain ? operation(Op::kAnd, start, list_of(std::move(*chain), std::move(link)))
                  : std::move(link);
  };
  constexpr auto kSigns =
      std::to_array<std::string_view>({"<", "<=", ">", ">=", "==", "!=", "⪯", "⪰", "≺", "≻"});
  while (std::ranges::any_of(kSigns, [this](std::string_view sign) { return tokens_.at(sign); })) {
    const std::string sign = tokens_.take().text;
    Expr right = sum();
    add(comparison(sign, left, right));
    left = std::move(right);
  }
  if (tokens_.accept("~=")) add(rounds_to(left));
  return chain ? std::move(*chain) : std::move(left);
}

Expr Parser::comparison(const std::string& sign, const Expr& left, const Expr& right) const {
  const bool descends = sign[0] == '>' || sign == "⪰" || sign == "≻";
  const bool is_strict = sign == "<" || sign == ">" || sign == "≺" || sign == "≻";
  std::vector<Expr> sides = descends ? list_of(right, left) : list_of(left, right);
  if (sign == "==") return operation(Op::kEqual, left.where, std::move(sides));
  if (sign == "!=") return operation(Op::kNot, left.where, list_of(comparison("==", left, right)));
  if (sign[0] == '<' || sign[0] == '>')
    return operation(is_strict ? Op::kLess : Op::kLessEqual, left.where, std::move(sides));
  for (const Expr& side : sides) require(side, false);
  // A written 0 is the zero matrix.
  if (is_zero(sides[0])) {
    sides.erase(sides.begin());
  } else if (is_zero(sides[1])) {
    const Excerpt zero = sides[1].where;
    sides[1] = operation(Op::kMul, zero, list_of(sides[1], sides[0]));
    sides[1].where = zero;
  }
  return built_in(is_strict ? Builtin::kIsPd : Builtin::kIsPsd, left.where, std::move(sides));
}

Expr Parser::rounds_to(const Expr& value) {
  const Excerpt start = tokens_.peek().where;
  const int sign = tokens_.accept("-") ? -1 : 1;
  if (tokens_.peek().kind != Token::Kind::kNumber || is_hexadecimal(tokens_.peek()))
    throw tokens_.unexpected("printed digits, as 1.414");
  const Token& digits = tokens_.take();
  const Rational printed = sign * value_of(digits);
  const Rational margin = last_place_of(digits.text) / 2;
  const Expr low = constant(printed - margin, start);
  const Expr high = constant(printed + margin, start);
  return operation(Op::kAnd, value.where,
                   list_of(operation(Op::kLessEqual, value.where, list_of(low, value)),
                           operation(Op::kLessEqual, value.where, list_of(value, high))));
}

Expr Parser::sum() {
  const Excerpt start = tokens_.peek().where;
  Expr expr = product();
  while (tokens_.at("+") || tokens_.at("-")) {
    const Excerpt before = tokens_.since(start);
    const Token sign = tokens_.take();
    const bool may_start_an_item = in_a_list_ && open_bar_.empty() &&
                                   sign.where.begin > before.end &&
                                   sign.where.end == tokens_.peek().where.begin;
    Expr term = product();
    if (may_start_an_item) {
      throw tokens_.since(start).error(
          fmt::format("this can be read in two ways. Write {0} {1} {2} or {0}, {1}{2}.",
                      before.text(), sign.text, term.where.text()));
    }
    expr = operation(sign.text == "+" ? Op::kAdd : Op::kSub, start,
                     list_of(std::move(expr), std::move(term)));
  }
  return expr;
}

Expr Parser::product() {
  const Excerpt start = tokens_.peek().where;
  Expr expr = signed_power();
  for (Factors factors;;) {
    if (starts_a_factor() && !expr.is_condition) {
      expr = beside(std::move(expr), start, factors);
      continue;
    }
    const bool divides = tokens_.at("/") || tokens_.at("./");
    if (!divides && !tokens_.at("*") && !tokens_.at(".*")) break;
    const bool may_end_a_number = tokens_.at(".*") && tokens_.last().kind == Token::Kind::kNumber &&
                                  tokens_.last().where.end == tokens_.peek().where.begin;
    const Token& sign = tokens_.take();
    factors = {divides ? std::optional(tokens_.peek().where.begin) : std::nullopt};
    expr =
        operation(divides ? Op::kDiv : Op::kMul, start, list_of(std::move(expr), signed_power()));
    expr.notation = may_end_a_number ? Expr::Notation::kDotAfterNumber : notation_of(sign);
  }
  if (const Token& next = tokens_.peek(); next.kind == Token::Kind::kNumber) {
    throw next.where.error(
        fmt::format("an operator is missing. Did you mean '{}*{}'?", expr.where.text(), next.text));
  }
  return expr;
}

Expr Parser::signed_power() {
  const Nesting nesting(*this);
  const Excerpt start = tokens_.peek().where;
  if (tokens_.accept("+")) return signed_power();
  if (tokens_.accept("-")) return operation(Op::kNeg, start, list_of(signed_power()));
  Expr expr = postfix();
  if (!tokens_.at("^") && !tokens_.at(".^")) return expr;
  const Token& sign = tokens_.take();
  expr = operation(Op::kPow, start, list_of(std::move(expr), exponent()));
  expr.notation = notation_of(sign);
  return expr;
}

Expr Parser::exponent() {
  const std::size_t begin = tokens_.peek().where.begin;
  Expr expr = signed_power();
  const Expr& size = expr.kind == Kind::kOp && expr.op == Op::kNeg ? expr.args[0] : expr;
  const bool is_closed = tokens_.follows(")") || tokens_.follows("}");
  if (tokens_.follows("'") ||
      (!is_closed && size.kind == Kind::kBuiltin && size.builtin == Builtin::kTranspose))
    throw expr.where.error("this would transpose the exponent. Did you mean (A^k)'?");
  if (tokens_.follows("]") && std::ranges::count(size.args, Kind::kAll, &Expr::kind) > 0)
    throw expr.where.error("this would slice the exponent. Did you mean (A^k)[i, :]?");
  if (!is_closed) reach_ = {begin, tokens_.last().where.end, false};
  return expr;
}

Expr Parser::item() {
  Expr expr = anything(true);
  require(expr, false);
  return expr;
}

Expr Parser::subscript() {
  const Excerpt start = tokens_.peek().where;
  return tokens_.accept(":") ? node(Kind::kAll, start) : item();
}

Expr Parser::postfix() {
  const Excerpt start = tokens_.peek().where;
  Expr expr = primary();
  while (!expr.is_condition) {
    if (const std::optional<Expr::Notation> mark = accept_transpose()) {
      expr = built_in(Builtin::kTranspose, start, list_of(std::move(expr)));
      expr.notation = *mark;
    } else if (tokens_.accept("!")) {
      if (tokens_.at("!"))
        throw tokens_.peek().where.error("there is no double factorial. Write (n!)! or a product.");
      expr = operation(fn::kFactorial, start, list_of(std::move(expr)));
    } else if (tokens_.peek().kind == Token::Kind::kSuperscript) {
      const Token& power = tokens_.take();
      expr = operation(Op::kPow, start,
                       list_of(std::move(expr), constant(value_of(power), power.where)));
    } else if (tokens_.accept("[")) {
      std::vector<Expr> args = list_of(std::move(expr), subscript());
      if (tokens_.accept(",")) args.push_back(subscript());
      tokens_.expect("]");
      expr = node(Kind::kSubscript, start, std::move(args));
    } else {
      break;
    }
  }
  return expr;
}

Expr Parser::primary() {
  const Token& token = tokens_.peek();
  if (token.kind == Token::Kind::kNumber) return constant(value_of(tokens_.take()), token.where);
  if (token.kind == Token::Kind::kName) return named(tokens_.take());
  if (tokens_.at("if")) return choice(tokens_.take());
  if (tokens_.at("inf")) throw token.where.error("'inf' can only end a range, or name a norm.");
  if (tokens_.at("|") || tokens_.at("‖")) return between_bars();
  if (tokens_.at("√")) return root();
  const bool takes_braces = tokens_.follows("^") || tokens_.follows(".^") || tokens_.follows("√");
  if (tokens_.accept("(") || (takes_braces && tokens_.accept("{"))) {
    Expr inner = anything();
    tokens_.expect(token.text == "(" ? ")" : "}");
    inner.where = tokens_.since(token.where);
    return inner;
  }
  if (!tokens_.accept("[")) throw tokens_.unexpected("a number, a name or '('");
  std::vector<Expr> entries = list_of(item());
  while (tokens_.accept(",")) entries.push_back(item());
  tokens_.expect("]");
  return node(Kind::kList, token.where, std::move(entries));
}

}  // namespace lemmata::language
