// The part of the parser that reads what people write by hand: a product without its sign, bars,
// and roots. What can be read in two ways is refused, with both readings.

#include <fmt/format.h>

#include "lemmata/language/syntax/parser.hpp"

namespace lemmata::language {
namespace {

using Kind = Expr::Kind;

BadInput two_readings(const Excerpt& where, std::string_view first, std::string_view second) {
  return where.error(fmt::format("this can be read in two ways. Write {} or {}.", first, second));
}

BadInput nested_bars(const Excerpt& where) {
  return where.error(
      "bars within bars can be read in two ways: |a|b|c| is abs(a)*b*abs(c) or abs(a*abs(b)*c), "
      "and ||v|| is norm(v) or abs(abs(v)). Write abs(...) or norm(...).");
}

std::string text_between(const Excerpt& where, std::size_t begin, std::size_t end) {
  return Excerpt{where.source, begin, end}.text();
}

}  // namespace

bool Parser::starts_a_factor() const {
  if (tokens_.at("|") || tokens_.at("‖")) return tokens_.peek().text != open_bar_;
  return tokens_.peek().kind == Token::Kind::kName || tokens_.at("(") || tokens_.at("√") ||
         tokens_.at("if");
}

Expr Parser::beside(Expr left, const Excerpt& start, Factors& factors) {
  const Excerpt before = tokens_.since(start);
  const Token first = tokens_.peek();
  const Token last = tokens_.last();
  const std::optional<Reach> reach = reach_;
  if (first.text == "|" && factors.follow_bars) throw nested_bars(first.where);
  factors.follow_bars |= tokens_.follows("|") && first.text != "|";

  const bool is_one_token = tokens_.at("(") && tokens_.at(")", 2);
  Expr right = signed_power();
  const Excerpt both = tokens_.since(start);
  const std::string rest = right.where.text();
  const auto grouped_from = [&](std::size_t begin) {
    return fmt::format("{}({}*{})", text_between(both, both.begin, begin),
                       text_between(both, begin, before.end), rest);
  };
  const std::string apart = fmt::format("({})*{}", before.text(), rest);
  if (in_a_list_ && first.where.begin > before.end)
    throw two_readings(both, apart, fmt::format("{}, {}", before.text(), rest));
  if (factors.divisor) throw two_readings(both, apart, grouped_from(*factors.divisor));
  if (reach && reach->end == before.end && (reach->past_a_space || first.where.begin == before.end))
    throw two_readings(both, apart, grouped_from(reach->begin));
  const bool looks_like_a_call = last.kind == Token::Kind::kName && first.text == "(";
  if (looks_like_a_call && is_one_token) {
    throw both.error(fmt::format(
        "'{}' is no function here. Write {}*{} for a product, or square brackets for an entry.",
        last.text, before.text(), rest));
  }
  Expr product = operation(Op::kMul, start, list_of(std::move(left), std::move(right)));
  if (looks_like_a_call) product.notation = Expr::Notation::kBeforeBrackets;
  return product;
}

Expr Parser::between_bars() {
  const Token bar = tokens_.take();
  if (open_bar_ == bar.text) throw nested_bars(bar.where);
  const std::string outer = std::exchange(open_bar_, bar.text);
  std::vector<Expr> args = list_of(side());
  open_bar_ = outer;
  tokens_.expect(bar.text);
  if (bar.text == "|") {
    Expr size = operation(fn::kAbs, bar.where, std::move(args));
    size.notation = Expr::Notation::kBars;
    return size;
  }
  // The name of a norm is a subscript, which the tokens take for a name.
  const Token order = tokens_.peek();
  const bool is_name = order.kind == Token::Kind::kName;
  const auto is_order = [&](std::string_view a, std::string_view b) {
    const bool found = is_name && (order.text == a || order.text == b);
    if (found) tokens_.take();
    return found;
  };
  Builtin builtin = Builtin::kNorm;
  if (is_order("_1", "₁")) {
    args.push_back(constant(1, order.where));
  } else if (is_order("_inf", "_")) {
    if (order.text == "_") tokens_.expect("inf");
    args.push_back(node(Kind::kInfinity, order.where));
  } else if (is_order("_F", "_fro")) {
    builtin = Builtin::kFro;
  } else {
    is_order("_2", "₂");
  }
  return built_in(builtin, bar.where, std::move(args));
}

Expr Parser::root() {
  const Nesting nesting(*this);
  const Excerpt start = tokens_.take().where;
  if (tokens_.at("(") || tokens_.at("{")) return operation(fn::kSqrt, start, list_of(primary()));
  Expr inside = postfix();
  reach_ = {inside.where.begin, inside.where.end, true};
  if (tokens_.at("^") || tokens_.last().kind == Token::Kind::kSuperscript)
    throw two_readings(tokens_.since(start), "sqrt(x^p)", "sqrt(x)^p");
  return operation(fn::kSqrt, start, list_of(std::move(inside)));
}

std::optional<Expr::Notation> Parser::accept_transpose() {
  if (tokens_.accept("'")) return Expr::Notation::kPlain;
  const int braces = tokens_.at("{", 1) && tokens_.at("}", 3) ? 1 : 0;
  const Token& mark = tokens_.peek(1 + braces);
  const bool is_mark = tokens_.at("⊤", 1 + braces) ||
                       (mark.kind == Token::Kind::kName && mark.text == "T" && !is_users("T"));
  if (!tokens_.at("^") || !is_mark) return std::nullopt;
  for (int count = 2 + 2 * braces; count > 0; --count) tokens_.take();
  return mark.text == "T" ? Expr::Notation::kRaisedT : Expr::Notation::kPlain;
}

}  // namespace lemmata::language
