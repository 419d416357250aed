#pragma once

// Coq text. A Term folds constants and orders its arguments; an Expression stays as it is written,
// and knows the Term that it comes to.

#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "lemmata/language/core/terms/term.hpp"

namespace lemmata::language::coq {

/// Its message completes "not exported: ".
struct NotExportable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Coq's levels of precedence.
enum Level {
  kAtom = 0,
  kApplication = 10,
  kPower = 30,
  kUnary = 35,
  kProduct = 40,
  kSum = 50,
  kComparison = 70,
  kConjunction = 80,
  kDisjunction = 85,
  kImplication = 99,
};

/// A way to put arguments together.
struct Form {
  Op op = Op::kConstant;
  std::string format;  ///< For fmt.
  int level = kAtom;
  std::vector<int> operands;  ///< The loosest level that each may have without brackets.
  std::function<Term(const std::vector<Term>&)> value;  ///< If it is not just `op`.
  Term exponent;  ///< Of a whole power, whose one argument is the base.
};

struct Written;
using Expression = std::shared_ptr<const Written>;

struct Written {
  Form form;
  std::vector<Expression> args;
  std::string text;
  Term value;

  [[nodiscard]] Op op() const { return form.op; }
  /// The text, fit to be a function's argument.
  [[nodiscard]] std::string operand() const {
    return form.level == kAtom ? text : '(' + text + ')';
  }
  /// Whether Coq's field tactic sees into it.
  [[nodiscard]] bool is_rational() const;
};

Expression leaf(std::string text, Term value, int level = kAtom);
Expression number(const Rational& value);
Expression with_form(const Form& form, std::vector<Expression> args);
/// A power by this way is `power`, which takes any exponent.
Expression operation(Op op, std::vector<Expression> args);
Expression whole_power_of(const Expression& base, const Rational& exponent);
Expression root_of(const Expression& base, const Expression& exponent);
/// `comparison` is <, <=, = or the negation of one.
Expression choice_of(const Expression& comparison, const Expression& then,
                     const Expression& otherwise);

/// Of a quotient or a negative power. Null if there is none, or if it is a number.
Expression denominator_of(const Expression& e);

std::string variable_name(int index);

/// Expressions to write in place of terms.
using Substitution = std::map<Term, Expression>;

Expression written(Term term, Substitution substitution = {});

/// An expression, and a Coq term which proves that some other one equals it. The proof is empty if
/// the two have the same text.
struct Rewritten {
  Expression expression;
  std::string proof;

  [[nodiscard]] std::string proof_term() const { return proof.empty() ? "eq_refl" : proof; }
};

/// `expression` with each argument rewritten by `each`.
Rewritten in_arguments(const Expression& expression,
                       const std::function<Rewritten(const Expression&)>& each);

}  // namespace lemmata::language::coq
