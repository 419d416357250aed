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
                                            {"sequence", Domain::kVector, 1},
                                            {"matrix", Domain::kMatrix, 2},
                                            {"symmetric", Domain::kSymmetric, 1},
                                            {"psd", Domain::kPsd, 1},
                                            {"pd", Domain::kPd, 1},
                                            {"orthogonal", Domain::kMatrix, 1},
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
  if (!has_sign && !tokens.at("inf")) return parser.side();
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

bool is_comparison(const Tokens& tokens, std::size_t ahead = 0) {
  return tokens.at("<", ahead) || tokens.at("<=", ahead) || tokens.at(">", ahead) ||
         tokens.at(">=", ahead);
}

/// The names that start at this token, with commas between them.
std::vector<Token> names_at(const Tokens& tokens, std::size_t ahead) {
  std::vector<Token> names;
  for (; tokens.peek(ahead).kind == Token::Kind::kName; ahead += 2) {
    names.push_back(tokens.peek(ahead));
    if (!tokens.at(",", ahead + 1)) return names;
  }
  return {};
}

/// The names at the start of a line, if `link` follows them.
std::vector<Token> names_before(const Tokens& line, std::string_view link) {
  std::vector<Token> names = names_at(line, 0);
  if (!names.empty() && !line.at(link, 2 * names.size() - 1)) names.clear();
  return names;
}

void skip_names(Tokens& tokens) {
  do {
    tokens.expect_name();
  } while (tokens.accept(","));
}

/// "x > 0", "1 >= x" or "0 < x <= 1".
void parse_inequality(Tokens& tokens, Parser& parser, Variable& variable) {
  const auto set_end = [&](const Token& sign, bool upper, std::optional<Expr> at) {
    const bool open = sign.text.size() == 1 || !at;
    (upper ? variable.high : variable.low) = {std::move(at), open};
  };
  const std::vector<Token> first = names_at(tokens, 0);
  std::optional<bool> first_is_upper;
  if (std::ranges::count(first, variable.name, &Token::text) == 0) {
    std::size_t sign = 0;
    while (!is_comparison(tokens, sign)) ++sign;
    first_is_upper = tokens.peek(sign).text[0] == '>';
    std::optional<Expr> end = parse_end(tokens, parser, *first_is_upper);
    if (!is_comparison(tokens)) throw tokens.unexpected("a comparison");
    set_end(tokens.take(), *first_is_upper, std::move(end));
  }
  skip_names(tokens);
  if (!is_comparison(tokens)) return;
  const Token& sign = tokens.take();
  const bool upper = sign.text[0] == '<';
  if (first_is_upper == upper) throw sign.where.error("both comparisons must point the same way.");
  set_end(sign, upper, parse_end(tokens, parser, upper));
}

/// R, Z or R^n. False, with nothing taken, if it is none of them.
bool parse_number_set(Tokens& tokens, Parser& parser, Variable& variable) {
  const std::string& name = tokens.peek().text;
  const bool is_real = name == "R" || name == "ℝ";
  if (!is_real && name != "Z" && name != "ℤ") return false;
  tokens.take();
  variable.domain = is_real ? Domain::kReal : Domain::kInteger;
  if (!is_real || !tokens.accept("^")) return true;
  if (tokens.peek(1).kind != Token::Kind::kEnd)
    throw tokens.peek().where.error("write vector(n) or matrix(r, c).");
  variable.domain = Domain::kVector;
  variable.args.push_back(parser.number());
  return true;
}

}  // namespace

std::vector<Token> ranged_names(const Tokens& line, const std::set<std::string>& bound) {
  if (std::vector<Token> names = names_before(line, "in"); !names.empty()) return names;
  // The sides of its comparisons that are only new names. Those that could be constants come last.
  std::array<std::vector<std::vector<Token>>, 2> sides;
  for (std::size_t i = 0; line.peek(i).kind != Token::Kind::kEnd; ++i) {
    if (i > 0 && !is_comparison(line, i - 1)) continue;
    const std::vector<Token> names = names_at(line, i);
    if (names.empty() || bound.contains(names[0].text)) continue;
    const std::size_t after = i + 2 * names.size() - 1;
    if (!is_comparison(line, after) && (i == 0 || line.peek(after).kind != Token::Kind::kEnd))
      continue;
    const std::string& name = names[0].text;
    sides[name == "e" || name == "pi" || name == "π" ? 1 : 0].push_back(names);
  }
  const auto& found = sides[sides[0].empty() ? 1 : 0];
  if (found.size() == 1) return found[0];
  if (found.empty()) {
    throw line.peek().where.error(
        "expected a new variable and its range, as in 'x in [0, 1]' or '0 < x < 1'. A further "
        "condition on a variable belongs in 'assume'.");
  }
  throw found[1][0].where.error(
      fmt::format("'{}' and '{}' are both new. Give one of them a range of its own first.",
                  found[0][0].text, found[1][0].text));
}

std::vector<Token> drawn_names(const Tokens& line, const std::set<std::string>& /*bound*/) {
  if (std::vector<Token> names = names_before(line, "~"); !names.empty()) return names;
  throw line.peek(1).where.error("expected '~', as in 'X ~ normal(0, 1)'.");
}

void parse_domain(Tokens& tokens, Parser& parser, Variable& variable) {
  if (names_before(tokens, "in").empty()) return parse_inequality(tokens, parser, variable);
  skip_names(tokens);
  tokens.take();
  if (has_dots(tokens)) {
    variable.domain = Domain::kInteger;
    variable.low.at = parse_whole_end(tokens, parser, false);
    tokens.expect("..");
    variable.high.at = parse_whole_end(tokens, parser, true);
    variable.low.open = !variable.low.at;
    variable.high.open = !variable.high.at;
    return;
  }
  if (parse_number_set(tokens, parser, variable)) return;
  if (tokens.peek().kind != Token::Kind::kName) return parse_interval(tokens, parser, variable);
  if (!tokens.at("(", 1)) throw tokens.unexpected("a range such as [0, 1], (-inf, inf) or 1..10");
  const bool is_sequence = tokens.peek().text == "sequence";
  variable.orthogonal = tokens.peek().text == "orthogonal";
  parse_form(tokens, parser, kSets, "domain", variable);
  if (is_sequence) {
    const Expr length{.kind = Expr::Kind::kInfinity, .where = variable.where};
    variable.args.insert(variable.args.begin(), length);
  }
  if (variable.orthogonal) return tokens.expect(")");
  if (variable.domain == Domain::kStochastic && tokens.accept(","))
    variable.args.push_back(parser.number());
  if (variable.domain <= Domain::kSymmetric && tokens.accept(","))
    parse_interval(tokens, parser, variable);
  tokens.expect(")");
}

void parse_law(Tokens& tokens, Parser& parser, Variable& variable) {
  skip_names(tokens);
  tokens.take();
  parse_form(tokens, parser, kLaws, "distribution", variable);
  if (tokens.accept(",")) variable.count = parser.number();
  tokens.expect(")");
}

}  // namespace lemmata::language
