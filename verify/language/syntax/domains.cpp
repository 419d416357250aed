#include "lemmata/language/syntax/domains.hpp"

#include <span>

#include <fmt/format.h>

namespace lemmata::language {
namespace {

using Domain = Variable::Domain;

struct Form {
  std::string_view name;
  Domain domain;
  int arguments;
};

constexpr auto kSets = std::to_array<Form>({{"vector", Domain::kVector, 1},
                                            {"matrix", Domain::kMatrix, 2},
                                            {"symmetric", Domain::kSymmetric, 1},
                                            {"psd", Domain::kPsd, 1},
                                            {"pd", Domain::kPd, 1},
                                            {"stochastic", Domain::kStochastic, 1},
                                            {"simplex", Domain::kSimplex, 1}});

constexpr auto kLaws = std::to_array<Form>({{"normal", Domain::kNormal, 2},
                                            {"uniform", Domain::kUniform, 2},
                                            {"bernoulli", Domain::kBernoulli, 1},
                                            {"exponential", Domain::kExponential, 1},
                                            {"discrete", Domain::kDiscrete, 2}});

/// Whether a ".." follows outside any bracket.
bool has_dots(const Tokens& tokens) {
  int depth = 0;
  for (std::size_t i = 0; tokens.peek(i).kind != Token::Kind::kEnd; ++i) {
    if (tokens.at("(", i) || tokens.at("[", i)) ++depth;
    if (tokens.at(")", i) || tokens.at("]", i)) --depth;
    if (depth == 0 && tokens.at("..", i)) return true;
  }
  return false;
}

std::optional<Expr> parse_end(Tokens& tokens, Parser& parser, bool upper) {
  const bool has_sign = (tokens.at("-") || tokens.at("+")) && tokens.at("inf", 1);
  if (!has_sign && !tokens.at("inf")) return parser.number();
  const Excerpt start = tokens.peek().where;
  const bool negative = has_sign && tokens.take().text == "-";
  tokens.take();
  if (negative == upper)
    throw tokens.since(start).error("a range runs from its lower end to its upper end.");
  return std::nullopt;
}

/// A decimal there is a slip: 0.5..2.5 was meant for reals, and 0...10 would end at .10.
std::optional<Expr> parse_whole_end(Tokens& tokens, Parser& parser, bool upper) {
  std::optional<Expr> end = parse_end(tokens, parser, upper);
  if (!end) return end;
  const Expr& size = end->kind == Expr::Kind::kOp && end->op == Op::kNeg ? end->args[0] : *end;
  if (size.kind != Expr::Kind::kLiteral || denominator(size.literal->entries[0]) == 1) return end;
  throw end->where.error(
      "this is no integer. Write a..b, with two dots, for integers, and [a, b] for reals.");
}

void parse_interval(Tokens& tokens, Parser& parser, Variable& variable) {
  if (!tokens.at("[") && !tokens.at("("))
    throw tokens.unexpected("a range such as [0, 1], (0, inf) or 1..10");
  const bool open = tokens.take().text == "(";
  variable.low.at = parse_end(tokens, parser, false);
  variable.low.open = open || !variable.low.at;
  tokens.expect(",");
  variable.high.at = parse_end(tokens, parser, true);
  if (!tokens.at("]") && !tokens.at(")")) throw tokens.unexpected("']' or ')'");
  variable.high.open = tokens.take().text == ")" || !variable.high.at;
}

/// Reads the name, the opening bracket and the arguments that are always there.
void parse_form(Tokens& tokens, Parser& parser, std::span<const Form> forms, std::string_view what,
                Variable& variable) {
  const Token& name = tokens.expect_name();
  const auto form = std::ranges::find(forms, name.text, &Form::name);
  if (form == forms.end()) {
    std::vector<std::string> names;
    for (const Form& known : forms) names.emplace_back(known.name);
    throw name.where.error(unknown(what, name.text, names).what());
  }
  variable.domain = form->domain;
  for (int i = 0; i < form->arguments; ++i) {
    tokens.expect(i == 0 ? "(" : ",");
    variable.args.push_back(parser.number());
  }
}

}  // namespace

void parse_domain(Tokens& tokens, Parser& parser, Variable& variable) {
  if (has_dots(tokens)) {
    variable.domain = Domain::kWhole;
    variable.low.at = parse_whole_end(tokens, parser, false);
    tokens.expect("..");
    variable.high.at = parse_whole_end(tokens, parser, true);
    variable.low.open = !variable.low.at;
    variable.high.open = !variable.high.at;
    return;
  }
  if (tokens.peek().kind != Token::Kind::kName) return parse_interval(tokens, parser, variable);
  if (!tokens.at("(", 1)) throw tokens.unexpected("a range such as [0, 1], (-inf, inf) or 1..10");
  parse_form(tokens, parser, kSets, "domain", variable);
  if (variable.domain == Domain::kStochastic && tokens.accept(","))
    variable.args.push_back(parser.number());
  if (variable.domain <= Domain::kSymmetric && tokens.accept(","))
    parse_interval(tokens, parser, variable);
  tokens.expect(")");
}

void parse_law(Tokens& tokens, Parser& parser, Variable& variable) {
  parse_form(tokens, parser, kLaws, "distribution", variable);
  if (tokens.accept(",")) variable.count = parser.number();
  tokens.expect(")");
}

}  // namespace lemmata::language
