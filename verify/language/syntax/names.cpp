// The part of the parser that resolves names and calls.

#include <map>

#include <fmt/format.h>

#include "lemmata/inputs/file.hpp"
#include "lemmata/inputs/matrix_file.hpp"
#include "lemmata/language/core/functions/function.hpp"
#include "lemmata/language/syntax/formulas.hpp"
#include "lemmata/language/syntax/parser.hpp"

namespace lemmata::language {
namespace {

using Kind = Expr::Kind;

struct Signature {
  std::string_view name;
  Builtin builtin;
  std::size_t least = 1;
  std::size_t most = least;
};

constexpr auto kBuiltins = std::to_array<Signature>({{"binomial", Builtin::kBinomial, 2},
                                                     {"I", Builtin::kIdentity},
                                                     {"diag", Builtin::kDiag},
                                                     {"trace", Builtin::kTrace},
                                                     {"tr", Builtin::kTrace},
                                                     {"det", Builtin::kDet},
                                                     {"inv", Builtin::kInv},
                                                     {"expm", Builtin::kExpm},
                                                     {"dot", Builtin::kDot, 2},
                                                     {"norm", Builtin::kNorm, 1, 2},
                                                     {"fro", Builtin::kFro},
                                                     {"rows", Builtin::kRows},
                                                     {"cols", Builtin::kCols},
                                                     {"eig", Builtin::kEig, 2},
                                                     {"lambda_min", Builtin::kLambdaMin},
                                                     {"lambda_max", Builtin::kLambdaMax},
                                                     {"sigma_min", Builtin::kSigmaMin},
                                                     {"sigma_max", Builtin::kSigmaMax},
                                                     {"sigma", Builtin::kSigma, 2},
                                                     {"nuclear", Builtin::kNuclear},
                                                     {"spectral_radius", Builtin::kSpectralRadius},
                                                     {"sqrtm", Builtin::kSqrtm},
                                                     {"logm", Builtin::kLogm},
                                                     {"powm", Builtin::kPowm, 2},
                                                     {"is_psd", Builtin::kIsPsd},
                                                     {"is_pd", Builtin::kIsPd},
                                                     {"ones", Builtin::kOnes, 1, 2},
                                                     {"tril", Builtin::kTril},
                                                     {"triu", Builtin::kTriu},
                                                     {"kron", Builtin::kKron, 2},
                                                     {"entropy", Builtin::kEntropy},
                                                     {"kl", Builtin::kKl, 2},
                                                     {"softmax", Builtin::kSoftmax},
                                                     {"logsumexp", Builtin::kLogSumExp}});

constexpr auto kFolds = std::to_array<std::pair<std::string_view, Op>>({{"sum", Op::kAdd},
                                                                        {"prod", Op::kMul},
                                                                        {"max", Op::kMax},
                                                                        {"min", Op::kMin},
                                                                        {"all", Op::kAnd},
                                                                        {"vector", Op::kConstant}});

/// What other systems call our functions.
constexpr auto kOtherNames = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"lg", "log2"},       {"arcsin", "asin"},   {"arccos", "acos"},     {"arctan", "atan"},
     {"arcsinh", "asinh"}, {"arccosh", "acosh"}, {"arctanh", "atanh"},   {"sgn", "sign"},
     {"Γ", "gamma"},       {"ζ", "zeta"},        {"KL", "kl"},           {"eye", "I"},
     {"Phi", "normcdf"},   {"Φ", "normcdf"},     {"choose", "binomial"}, {"E", "mean"},
     {"P", "prob"},        {"Pr", "prob"},       {"pow", "x^y"},         {"transpose", "A'"}});

/// These are often a claim's own numbers, and gamma(1 - gamma) is then a product.
constexpr auto kGreekLetters =
    std::to_array<std::string_view>({"gamma", "digamma", "zeta", "sigma"});

const std::map<std::string, Op>& scalar_functions() {
  static const std::map<std::string, Op> functions = [] {
    std::map<std::string, Op> all{{"ln", fn::kLog}};
    for (const Function* function : all_functions()) all.emplace(function->name, *function);
    return all;
  }();
  return functions;
}

std::vector<std::string> function_names() {
  std::vector<std::string> names{"load", "prob", "mean"};
  for (const auto& function : scalar_functions()) names.push_back(function.first);
  for (const Formula& formula : all_formulas()) names.emplace_back(formula.name);
  for (const Signature& signature : kBuiltins) names.emplace_back(signature.name);
  for (const auto& fold : kFolds) names.emplace_back(fold.first);
  return names;
}

bool is_function(const std::string& name) {
  static const std::vector<std::string> names = function_names();
  return std::ranges::find(names, name) != names.end();
}

template <class Named>
std::optional<int> position_of(const std::vector<Named>& all, const std::string& name) {
  const auto found = std::ranges::find(all, name, &Named::name);
  return found == all.end() ? std::nullopt : std::optional<int>(found - all.begin());
}

}  // namespace

bool Parser::is_users(const std::string& name) const {
  return std::ranges::count(locals_, name) > 0 || position_of(problem_.variables, name) ||
         position_of(problem_.draws, name) || position_of(problem_.definitions, name);
}

Expr Parser::dotted(const Token& name) {
  tokens_.take();
  Expr expr = named(name);
  const bool is_own = expr.kind == Kind::kDefined && tokens_.follows(")") && !expr.is_condition;
  const bool is_binomial = expr.kind == Kind::kBuiltin && expr.builtin == Builtin::kBinomial;
  if (!is_own && !is_binomial && expr.kind != Kind::kFormula &&
      (expr.kind != Kind::kOp || !tokens_.follows(")"))) {
    throw name.where.error("only a function of numbers takes a dot.");
  }
  expr.notation = Expr::Notation::kDotted;
  return expr;
}

Expr Parser::named(const Token& name) {
  if (tokens_.at(".") && tokens_.at("(", 1)) return dotted(name);
  const std::optional<int> definition = position_of(problem_.definitions, name.text);
  const bool own_function =
      definition && problem_.definitions[*definition].kind == Definition::Kind::kFunction;
  const bool is_hidden =
      own_function || (std::ranges::count(kGreekLetters, name.text) > 0 && is_users(name.text));
  if (tokens_.at("(") && !is_hidden && is_function(name.text)) return call(name);

  const auto local = std::find(locals_.rbegin(), locals_.rend(), name.text);
  Expr expr = node(Kind::kVariable, name.where);
  if (local != locals_.rend()) {
    expr.kind = Kind::kLocal;
    expr.index = expr.first_local = static_cast<int>(locals_.rend() - local) - 1;
  } else if (const std::optional<int> index = position_of(problem_.variables, name.text)) {
    expr.index = *index;
  } else if (const std::optional<int> draw = position_of(problem_.draws, name.text)) {
    expr.index = problem_.size() + *draw;
  } else if (definition) {
    return use_of(name, *definition);
  } else if (name.text == "pi" || name.text == "π") {
    return operation(Op::kPi, name.where, {});
  } else if (name.text == "e") {
    return operation(fn::kExp, name.where, list_of(constant(1, name.where)));
  } else if (name.text == "I") {
    return built_in(Builtin::kIdentity, name.where, {});
  } else {
    throw unknown_name(name, tokens_.at("("));
  }
  return expr;
}

BadInput Parser::unknown_name(const Token& name, bool called) const {
  if (is_function(name.text) && std::ranges::count(kGreekLetters, name.text) == 0) {
    return name.where.error(
        fmt::format("'{0}' is a function. Did you mean '{0}(...)'?", name.text));
  }
  std::vector<std::string> known = called ? function_names() : locals_;
  for (const Definition& definition : problem_.definitions) known.push_back(definition.name);
  if (!called) {
    for (const Variable& variable : problem_.variables) known.push_back(variable.name);
    for (const Variable& draw : problem_.draws) known.push_back(draw.name);
  }
  std::string suggestion = known.empty() ? "" : nearest_spelling(name.text, known);
  for (const auto& [other, ours] : kOtherNames) {
    if (called && name.text == other) suggestion = ours;
  }
  for (const std::string& first : known) {
    if (!name.text.starts_with(first)) continue;
    const std::string rest = name.text.substr(first.size());
    if (!called && std::ranges::find(known, rest) != known.end())
      suggestion = fmt::format("{}*{}", first, rest);
  }
  return name.where.error(fmt::format(
      "unknown {} '{}'.{}{}", called ? "function" : "name", name.text,
      suggestion.empty() ? "" : fmt::format(" Did you mean '{}'?", suggestion),
      called ? ""
             : fmt::format(" A variable needs a range in 'for', as '{} in [0, 1]'.", name.text)));
}

Expr Parser::use_of(const Token& name, int definition) {
  const Definition& defined = problem_.definitions[definition];
  const bool is_sequence = defined.kind == Definition::Kind::kSequence;
  if (!is_sequence && defined.rules.empty()) {
    throw name.where.error(
        fmt::format("'{}' is used before its definition is complete.", name.text));
  }
  std::vector<Expr> args;
  if (is_sequence) {
    tokens_.expect("[");
    args.push_back(number());
    tokens_.expect("]");
  } else if (defined.kind == Definition::Kind::kFunction) {
    args = arguments(name, defined.parameters, defined.parameters);
  }
  Expr expr = node(Kind::kDefined, name.where, std::move(args));
  expr.index = definition;
  expr.is_condition = !is_sequence && defined.rules[0].body.is_condition;
  return expr;
}

std::vector<Expr> Parser::arguments(const Token& name, std::size_t least, std::size_t most) {
  const bool is_norm = name.text == "norm" && most > least;  // A claim may define its own.
  tokens_.expect("(");
  std::vector<Expr> args;
  do {
    const Excerpt start = tokens_.peek().where;
    const bool infinite = is_norm && args.size() == 1 && tokens_.accept("inf");
    args.push_back(infinite ? node(Kind::kInfinity, start) : number());
  } while (tokens_.accept(","));
  tokens_.expect(")");
  if (args.size() >= least && args.size() <= most) return args;
  throw tokens_.since(name.where)
      .error(
          fmt::format("'{}' takes {} {}, not {}.", name.text,
                      least == most ? fmt::to_string(most) : fmt::format("{} to {}", least, most),
                      most == 1 ? "argument" : "arguments", args.size()));
}

Expr Parser::call(const Token& name) {
  if (name.text == "load") return load(name);
  if (name.text == "prob" || name.text == "mean") return expectation(name);
  const auto* signature = std::ranges::find(kBuiltins, name.text, &Signature::name);
  if (signature != kBuiltins.end()) {
    return built_in(signature->builtin, name.where,
                    arguments(name, signature->least, signature->most));
  }
  const auto formula = std::ranges::find(all_formulas(), name.text, &Formula::name);
  if (formula != all_formulas().end()) {
    const std::size_t count = formula->parameters.size();
    Expr expr = node(Kind::kFormula, name.where, arguments(name, count, count));
    expr.formula = &*formula;
    expr.body = &body_of(*formula);
    return expr;
  }
  const auto* fold = std::ranges::find(kFolds, name.text, &std::pair<std::string_view, Op>::first);
  if (fold == kFolds.end()) {
    const bool has_dot = tokens_.follows(".");
    Expr expr = operation(scalar_functions().at(name.text), name.where, arguments(name, 1, 1));
    if (!has_dot && has_two_meanings_on_a_square(expr)) problem_.undotted.push_back(name.where);
    return expr;
  }
  const Op op = fold->second;
  if (op == Op::kConstant || op == Op::kAnd || tokens_.at("=", 2) || tokens_.at("in", 2))
    return over_range(name, op);

  std::vector<Expr> args = arguments(name, 1, op == Op::kMin || op == Op::kMax ? 100 : 1);
  if (args.size() == 1) {
    Expr expr = node(Kind::kReduce, name.where, std::move(args));
    expr.op = op;
    return expr;
  }
  Expr expr = std::move(args[0]);
  for (std::size_t i = 1; i < args.size(); ++i) {
    expr = operation(op, name.where, list_of(std::move(expr), std::move(args[i])));
  }
  return expr;
}

Expr Parser::over_range(const Token& name, Op op) {
  tokens_.expect("(");
  const std::string counter = tokens_.expect_name().text;
  if (!tokens_.accept("in")) tokens_.expect("=");
  std::vector<Expr> args = list_of(number());
  tokens_.expect("..");
  const Excerpt end = tokens_.peek().where;
  const bool is_endless = tokens_.accept("inf");
  if (is_endless && op != Op::kAnd)
    throw end.error("this range must be finite. For every n, end it at n, with 'n in 1..inf'.");
  args.push_back(is_endless ? node(Kind::kInfinity, end) : number());
  tokens_.expect(",");
  locals_.push_back(counter);
  args.push_back(op == Op::kAnd ? condition() : number());
  locals_.pop_back();
  tokens_.expect(")");
  Expr expr =
      node(op == Op::kConstant ? Kind::kTabulate : Kind::kFold, name.where, std::move(args));
  expr.op = op;
  expr.is_condition = op == Op::kAnd;
  expr.index = problem_.folds++;
  return expr;
}

Expr Parser::choice(const Token& name) {
  tokens_.expect("(");
  std::vector<Expr> args = list_of(condition());
  tokens_.expect(",");
  args.push_back(anything());
  tokens_.expect(",");
  const bool of_conditions = args[1].is_condition;
  args.push_back(of_conditions ? condition() : number());
  tokens_.expect(")");
  Expr expr = node(Kind::kOp, name.where, std::move(args));
  expr.op = Op::kIf;
  expr.is_condition = of_conditions;
  return expr;
}

Expr Parser::expectation(const Token& name) {
  if (problem_.draws.empty()) {
    throw name.where.error(fmt::format("'{}' needs a random variable in 'draw'.", name.text));
  }
  tokens_.expect("(");
  std::vector<Expr> args = list_of(name.text == "prob" ? condition() : number());
  tokens_.expect(")");
  Expr expr = node(Kind::kExpectation, name.where, std::move(args));
  expr.index = problem_.expectations++;
  return expr;
}

Expr Parser::load(const Token& name) {
  tokens_.expect("(");
  if (tokens_.peek().kind != Token::Kind::kString)
    throw tokens_.unexpected("a file name in double quotes");
  const Token& file = tokens_.take();
  tokens_.expect(")");
  const std::filesystem::path path = folder_ / file.text;
  // A claim file's results may be resumed, so what it loads must stay to be read again.
  if (is_standard_input(file.text) && file.where.source->line != 0)
    throw file.where.error("standard input can be loaded only on the command line.");
  ExactMatrix matrix;
  try {
    matrix = load_matrix(path);
  } catch (const BadInput& error) {
    throw file.where.error(error.what());
  }
  if (!is_standard_input(path))
    problem_.files.emplace_back(file.text, std::filesystem::absolute(path).string());
  Literal literal{static_cast<int>(matrix.rows), static_cast<int>(matrix.cols),
                  std::move(matrix.entries)};
  for (const Rational& entry : literal.entries) literal.spans.push_back(to_span(entry));
  Expr expr = node(Kind::kLiteral, name.where);
  expr.literal = std::make_shared<const Literal>(std::move(literal));
  return expr;
}

}  // namespace lemmata::language
