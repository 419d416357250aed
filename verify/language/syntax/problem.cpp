#include "lemmata/language/syntax/problem.hpp"

#include <bit>
#include <set>

#include <fmt/format.h>

#include "lemmata/language/syntax/domains.hpp"
#include "lemmata/language/syntax/types.hpp"

namespace lemmata::language {
namespace {

/// In `uses`, the mark of an expression with a `prob` or a `mean` in it.
constexpr Variables kEstimated = only(kMostVariables - 1);
constexpr std::size_t kMostNames = 48;
constexpr std::size_t kMostDefinitions = 1000;

/// A line of `let`, read as far as its body.
struct Head {
  Tokens tokens;
  int definition = 0;
  std::vector<std::string> locals;
  Definition::Rule rule;
};

long parse_offset(Tokens& tokens) {
  const int sign = tokens.accept("-") ? -1 : 1;
  if (sign > 0) tokens.accept("+");
  const Token& token = tokens.peek();
  if (token.kind == Token::Kind::kNumber) {
    const Rational value = value_of(tokens.take());
    if (denominator(value) == 1 && value < 1'000'000) return sign * value.convert_to<long>();
  }
  throw token.where.error("a sequence is defined as a[1] = ... or a[k+1] = ...");
}

class Reader {
 public:
  explicit Reader(const ProblemText& text) : text_(text) {}

  Problem read(bool subject_is_condition) && {
    std::vector<Head> heads;
    heads.reserve(text_.definitions.size());
    for (const Source& source : text_.definitions) heads.push_back(read_head(source));
    std::vector<Tokens> ranges = declare(text_.ranges, ranged_names, problem_.variables);
    std::vector<Tokens> draws = declare(text_.draws, drawn_names, problem_.draws);
    for (const bool sequences : {false, true}) {
      for (Head& head : heads) {
        const bool is_sequence =
            problem_.definitions[head.definition].kind == Definition::Kind::kSequence;
        if (is_sequence == sequences) read_body(head, is_sequence);
      }
    }
    read_domains(ranges, parse_domain, problem_.variables);
    read_domains(draws, parse_law, problem_.draws);
    for (const Variable& variable : problem_.variables) {
      if (!variable.orthogonal) continue;
      const std::string equation = fmt::format("{0}'*{0} == {0}^0", variable.name);
      problem_.assumptions.push_back(read_whole({equation, "orthogonal"}, true));
    }
    for (const Source& source : text_.assumptions)
      problem_.assumptions.push_back(read_whole(source, true));
    problem_.subject = read_whole(text_.subject, subject_is_condition);
    check_dependence();
    problem_ = typed(problem_);
    check_dependence();  // Again, since a bare I now depends on its size.
    return std::move(problem_);
  }

 private:
  void claim_name(const Token& name) {
    if (!names_.insert(name.text).second)
      throw name.where.error(fmt::format("'{}' is defined twice.", name.text));
  }

  /// The tokens of its whole line, for each variable.
  std::vector<Tokens> declare(const std::vector<Source>& sources, NameFinder names_in,
                              std::vector<Variable>& variables) {
    std::vector<Tokens> lines;
    for (const Source& source : sources) {
      const Tokens tokens(source);
      for (const Token& name : names_in(tokens, names_)) {
        claim_name(name);
        if (problem_.variables.size() + problem_.draws.size() == kMostNames)
          throw name.where.error(fmt::format("a claim may have at most {} variables.", kMostNames));
        variables.push_back({.name = name.text, .where = name.where});
        lines.push_back(tokens);
      }
    }
    return lines;
  }

  void read_domains(std::vector<Tokens>& rests, void (*parse)(Tokens&, Parser&, Variable&),
                    std::vector<Variable>& variables) {
    for (std::size_t i = 0; i < rests.size(); ++i) {
      Parser parser(rests[i], problem_, text_.folder);
      parse(rests[i], parser, variables[i]);
      rests[i].expect_end();
      variables[i].where = rests[i].since(variables[i].where);
    }
  }

  Head read_head(const Source& source) {
    Head head{Tokens(source)};
    Tokens& tokens = head.tokens;
    const Token name = tokens.expect_name();
    Definition definition{name.text};
    if (tokens.accept("(")) {
      definition.kind = Definition::Kind::kFunction;
      do {
        const Token& parameter = tokens.expect_name();
        if (std::ranges::count(head.locals, parameter.text) > 0)
          throw parameter.where.error("two parameters have this name.");
        head.locals.push_back(parameter.text);
      } while (tokens.accept(","));
      tokens.expect(")");
      definition.parameters = head.locals.size();
    } else if (tokens.accept("[")) {
      definition.kind = Definition::Kind::kSequence;
      head.rule.general = tokens.peek().kind == Token::Kind::kName;
      if (head.rule.general) head.locals.push_back(tokens.take().text);
      if (!head.rule.general || !tokens.at("]")) head.rule.offset = parse_offset(tokens);
      tokens.expect("]");
    }
    head.rule.body.where = tokens.since(name.where);
    tokens.expect("=");
    auto& all = problem_.definitions;
    const auto earlier = std::ranges::find(all, name.text, &Definition::name);
    head.definition = static_cast<int>(earlier - all.begin());
    const bool continues = earlier != all.end() && earlier->kind == definition.kind &&
                           definition.kind == Definition::Kind::kSequence;
    if (!continues) {
      if (all.size() == kMostDefinitions)
        throw name.where.error(
            fmt::format("a claim may have at most {} definitions.", kMostDefinitions));
      claim_name(name);
      all.push_back(definition);
    }
    return head;
  }

  void read_body(Head& head, bool is_sequence) {
    Definition& definition = problem_.definitions[head.definition];
    for (const Definition::Rule& rule : definition.rules) {
      if (rule.general == head.rule.general && (rule.general || rule.offset == head.rule.offset)) {
        throw head.rule.body.where.error(
            rule.general ? "this is defined twice: a name in the brackets stands for every index. "
                           "For one element, write a[k] = if(k == n, ..., ...)."
                         : "this is defined twice.");
      }
    }
    Parser parser(head.tokens, problem_, text_.folder, head.locals);
    head.rule.body = is_sequence ? parser.number() : parser.anything();
    head.tokens.expect_end();
    definition.rules.push_back(std::move(head.rule));
  }

  Expr read_whole(const Source& source, bool condition) {
    Tokens tokens(source);
    Parser parser(tokens, problem_, text_.folder);
    Expr expr = condition ? parser.condition() : parser.number();
    tokens.expect_end();
    return expr;
  }

  Variables note_uses(Expr& expr) const {
    if (expr.kind == Expr::Kind::kVariable) expr.uses = only(expr.index);
    if (expr.kind == Expr::Kind::kDefined) expr.uses = problem_.definitions[expr.index].uses;
    for (Expr& argument : expr.args) {
      expr.uses |= note_uses(argument);
      expr.first_local = std::min(expr.first_local, argument.first_local);
    }
    if (expr.is_bare_identity() && expr.shape) {
      for (const Size::Part& part : expr.shape->rows.parts) {
        expr.uses |= part.value->uses;
        expr.first_local = std::min(expr.first_local, part.value->first_local);
      }
    }
    if (expr.kind != Expr::Kind::kExpectation) return expr.uses;
    if ((expr.args[0].uses & kEstimated) != 0)
      throw expr.where.error("'prob' and 'mean' cannot be nested.");
    return expr.uses = (expr.uses & (only(problem_.size()) - 1)) | kEstimated;
  }

  /// `expr` may use the variables and draws before number `limit`.
  void allow(Expr& expr, int limit, bool estimates = false) const {
    const Variables extra = note_uses(expr) & ~(only(limit) - 1);
    if ((extra & kEstimated) != 0 && !estimates)
      throw expr.where.error("'prob' and 'mean' belong in 'holds'.");
    if ((extra & ~kEstimated) == 0) return;
    const int i = std::countr_zero(extra);
    if (i >= problem_.size() && limit <= problem_.size()) {
      throw expr.where.error(
          fmt::format("'{}' is random, so it belongs inside prob(...) or mean(...).",
                      problem_.draws[i - problem_.size()].name));
    }
    throw expr.where.error(
        fmt::format("'{}' is used before its range is given.", declared(i).name));
  }

  [[nodiscard]] const Variable& declared(int i) const {
    return i < problem_.size() ? problem_.variables[i] : problem_.draws[i - problem_.size()];
  }

  void note_uses_of_definitions() {
    for (bool grew = true; grew;) {
      grew = false;
      for (Definition& definition : problem_.definitions) {
        const Variables before = definition.uses;
        for (Definition::Rule& rule : definition.rules) definition.uses |= note_uses(rule.body);
        grew |= definition.uses != before;
      }
    }
  }

  void check_dependence() {
    note_uses_of_definitions();
    int earlier = 0;
    for (std::vector<Variable>* group : {&problem_.variables, &problem_.draws}) {
      for (Variable& variable : *group) {
        for (Expr& argument : variable.args) allow(argument, earlier);
        for (std::optional<Expr>* part : {&variable.low.at, &variable.high.at, &variable.count}) {
          if (*part) allow(**part, earlier);
        }
        ++earlier;
      }
    }
    for (Expr& assumption : problem_.assumptions) allow(assumption, problem_.size());
    allow(problem_.subject, problem_.size(), true);
  }

  const ProblemText& text_;
  Problem problem_;
  std::set<std::string> names_;
};

}  // namespace

std::shared_ptr<const Problem> parse_problem(const ProblemText& text, bool subject_is_condition) {
  return std::make_shared<const Problem>(Reader(text).read(subject_is_condition));
}

}  // namespace lemmata::language
