#pragma once

// A statement, with every name resolved and every shape checked. docs/meaning.md says what it
// means.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lemmata/language/core/shape.hpp"
#include "lemmata/language/core/terms/term.hpp"

namespace lemmata::language {

/// The functions that are not an Op.
enum class Builtin {
  kBinomial,
  kTranspose,
  kIdentity,
  kDiag,
  kTrace,
  kDet,
  kInv,
  kExpm,
  kDot,
  kNorm,
  kFro,
  kRows,
  kCols,
  kEig,
  kLambdaMin,
  kLambdaMax,
  kSigmaMin,
  kSigmaMax,
  kSigma,
  kNuclear,
  kSpectralRadius,
  kSqrtm,
  kLogm,
  kPowm,
  kIsPsd,  ///< Of one matrix, or of the second of two minus the first.
  kIsPd,
  kOnes,
  kTril,
  kTriu,
  kKron,
  kEntropy,
  kKl,
  kSoftmax,
  kLogSumExp,
};

/// A built-in function of numbers that is defined in the language itself.
struct Formula {
  std::string_view name;
  std::string_view parameters;  ///< One letter for each.
  std::string_view body;
  std::string_view coq_name;  ///< In the prelude, if it has the same definition there.
};

/// Exact numbers as written or loaded, row after row.
struct Literal {
  int rows = 1;
  int cols = 1;
  std::vector<Rational> entries;
  std::vector<Span> spans;

  [[nodiscard]] Axes axes() const { return {rows * cols > 1, cols > 1}; }
};

struct Expr {
  enum class Kind {
    kLiteral,
    kInfinity,  ///< Only as the end of a range, or the order of a norm.
    kVariable,  ///< Of `for` or `draw`, by `index`.
    kLocal,     ///< A parameter or a counter, by `index`.
    kDefined,   ///< Definition `index`, applied to `args`.
    kOp,
    kBuiltin,
    kFormula,      ///< `body`, with `args` for its parameters.
    kFold,         ///< `op` over args[2], as a counter runs from args[0] to args[1].
    kTabulate,     ///< The same values as a vector.
    kReduce,       ///< `op` over the entries of args[0].
    kList,         ///< A vector of numbers, or a matrix of rows.
    kSubscript,    ///< Entries of args[0].
    kAll,          ///< The subscript ':'.
    kExpectation,  ///< `mean` of a number, or `prob` of a condition.
  };

  /// How it was written, where that bears on its meaning.
  enum class Notation {
    kPlain,
    kDotted,          ///< sqrt.(A), A .* B
    kDotAfterNumber,  ///< 2.*x
    kBars,            ///< |x|
    kBeforeBrackets,  ///< x(1 - x)
    kRaisedT,         ///< v^T
  };

  Kind kind = Kind::kLiteral;
  Excerpt where;
  std::vector<Expr> args;
  Op op = Op::kConstant;
  Builtin builtin = Builtin::kBinomial;
  const Formula* formula = nullptr;
  const Expr* body = nullptr;
  Notation notation = Notation::kPlain;
  int index = 0;  ///< For a fold or an expectation, its number within the claim.
  std::shared_ptr<const Literal> literal;
  bool is_condition = false;
  /// None if only evaluation can tell. That of a condition is a number's.
  std::shared_ptr<const Shape> shape;
  int height = 1;
  int size = 1;  ///< Its nodes; a long number counts as several.
  Variables uses = 0;
  /// The outermost local that it reads.
  int first_local = std::numeric_limits<int>::max();

  [[nodiscard]] bool is_entrywise() const {
    return notation == Notation::kDotted || notation == Notation::kDotAfterNumber ||
           kind == Kind::kFormula;
  }
  [[nodiscard]] bool is_bare_identity() const {
    return kind == Kind::kBuiltin && builtin == Builtin::kIdentity && args.empty();
  }
};

inline Expr literal_expr(const Rational& value, const Excerpt& where) {
  return {.where = where,
          .literal = std::make_shared<const Literal>(Literal{1, 1, {value}, {to_span(value)}})};
}

inline bool has_part(const Expr& expr, bool (*test)(const Expr&)) {
  return test(expr) ||
         std::ranges::any_of(expr.args, [test](const Expr& part) { return has_part(part, test); });
}

struct Definition {
  enum class Kind { kValue, kFunction, kSequence };

  /// Of a sequence: a[offset] = body, or a[k + offset] = body for every k.
  struct Rule {
    bool general = false;
    long offset = 0;
    Expr body;
  };

  std::string name;
  Kind kind = Kind::kValue;
  std::size_t parameters = 0;
  std::vector<Rule> rules;  ///< A value or a function has one, for its body.
  Variables uses = 0;
};

/// A variable of `for` or `draw`.
struct Variable {
  enum class Domain {
    kReal,
    kInteger,
    kVector,
    kMatrix,
    kSymmetric,
    kPsd,
    kPd,
    kStochastic,
    kSimplex,
    kNormal,
    kUniform,
    kBernoulli,
    kExponential,
    kDiscrete,
  };

  /// With no `at` it is infinite.
  struct Bound {
    std::optional<Expr> at;
    bool open = true;
  };

  std::string name;
  Domain domain = Domain::kReal;
  Excerpt where;
  Bound low;  ///< Of the number, or of each entry.
  Bound high;
  std::vector<Expr> args;     ///< The sizes of a matrix, or the parameters of a law.
  std::optional<Expr> count;  ///< Of independent draws.
  /// Of a kMatrix. The problem assumes Q′Q = I too, so that a search sees the equation.
  bool orthogonal = false;

  [[nodiscard]] bool is_scalar() const { return domain <= Domain::kInteger; }
  [[nodiscard]] bool is_integer() const { return domain == Domain::kInteger; }
  [[nodiscard]] bool is_vector() const {
    return domain == Domain::kVector || domain == Domain::kSimplex;
  }
  /// A kVector with no end. Its arguments are kInfinity and its first index.
  [[nodiscard]] bool is_sequence() const {
    return domain == Domain::kVector && args[0].kind == Expr::Kind::kInfinity;
  }
  [[nodiscard]] bool is_symmetric() const {
    return domain >= Domain::kSymmetric && domain <= Domain::kPd;
  }
};

struct Problem {
  std::vector<Variable> variables;
  std::vector<Variable> draws;  ///< Numbered after the variables.
  std::vector<Definition> definitions;
  std::vector<Expr> assumptions;
  Expr subject;  ///< What holds, or the expression whose range is wanted.
  int folds = 0;
  int expectations = 0;
  /// Each file that is loaded: its name as typed, and its full path.
  std::vector<std::pair<std::string, std::string>> files;
  /// The name in each call of sqrt, exp or log that has no dot, and may be of a matrix.
  std::vector<Excerpt> undotted;

  [[nodiscard]] int size() const { return static_cast<int>(variables.size()); }
  [[nodiscard]] bool is_scalar() const {
    return std::ranges::all_of(variables, &Variable::is_scalar);
  }
};

/// In its subject, its assumptions or its definitions.
inline bool has_part(const Problem& problem, bool (*test)(const Expr&)) {
  const auto has_one = [test](const Expr& expr) { return has_part(expr, test); };
  const auto defines_one = [&has_one](const Definition& definition) {
    return std::ranges::any_of(definition.rules, has_one, &Definition::Rule::body);
  };
  return has_one(problem.subject) || std::ranges::any_of(problem.assumptions, has_one) ||
         std::ranges::any_of(problem.definitions, defines_one);
}

}  // namespace lemmata::language
