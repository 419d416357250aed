#pragma once

#include <map>

#include "lemmata/language/claims/search/descent/program.hpp"
#include "lemmata/language/core/evaluate/evaluator.hpp"

namespace lemmata::language {

/// Writes a problem's expressions into a Program, for fixed values of its integers. Sums are
/// unrolled, and what reads no real variable is evaluated once. It throws Unevaluable if an index
/// or a count depends on a real variable.
class Compiler {
 public:
  Compiler(const Problem& problem, Program& program);

  void bind(int variable, Slots slots);
  Slots compile(const Expr& expr);
  Slot scalar(const Expr& expr) { return compile(expr)(0, 0); }

  Slots constants(const Value<double>& value);
  Slot reduce(Op op, const Slots& a);
  Slots product(const Slots& a, const Slots& b);
  Slots eigenvalues(const Slots& a);
  static Slots transpose(const Slots& a);

 private:
  [[nodiscard]] bool is_constant(const Slots& slots) const;
  Slots evaluated(const Expr& expr);
  std::vector<Slots> arguments_of(const Expr& expr);
  long integer(const Expr& expr);
  Slots call(const Expr& body, std::vector<Slots> arguments);
  Slots element(int definition, long n);
  Slots defined(const Expr& expr);
  Slots operation(const Expr& expr);
  Slots binary(const Expr& expr, Op op, const Slots& a, const Slots& b);
  Slots power(const Slots& a, long exponent);
  Slots choice(const Expr& expr);
  Slots entrywise(const Expr& expr);
  Slots fold(const Expr& expr);
  Slots subscript(const Expr& expr);

  // In compiled_builtins.cpp.
  Slots builtin(const Expr& expr, const std::vector<Slots>& args);
  Slot dot(const Slots& a, const Slots& b);
  Slot norm(const Expr& expr, const std::vector<Slots>& args);
  Slots singular_values(const Slots& a);
  Slot order(const Expr& expr, const std::vector<Slots>& args);
  Slots of_spectrum(const Slots& a, std::optional<Slot> exponent);
  Slot divergence(const Slots& p, const Slots& q);
  Slots shifted_exponentials(const Slots& a, Slot shift);
  Slot log_sum_exp(const Slots& a);

  const Problem& problem_;
  Program& program_;
  Evaluator<double> evaluator_;
  Variables reals_ = 0;
  std::vector<Slots> variables_;
  std::vector<Slots> locals_;
  std::vector<std::map<long, Slots>> memory_;  ///< By definition; a plain value is element 0.
  int depth_ = 0;
};

}  // namespace lemmata::language
