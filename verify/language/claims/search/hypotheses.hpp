#pragma once

#include <vector>

#include "lemmata/language/core/tree.hpp"

namespace lemmata::language {

inline Variables real_variables(const Problem& problem) {
  Variables reals = 0;
  for (int i = 0; i < problem.size(); ++i) reals |= problem.variables[i].is_integer() ? 0 : only(i);
  return reals;
}

/// So many of the first assumptions are the equations of orthogonal domains.
inline std::ptrdiff_t orthogonal_count(const Problem& problem) {
  return std::ranges::count(problem.variables, true, &Variable::orthogonal);
}

/// The hypotheses, taken apart at each 'and'.
struct Hypotheses {
  /// Those of the form a == b that read a real variable. Generated points almost never meet them.
  std::vector<const Expr*> equalities;
  std::vector<const Expr*> others;

  explicit Hypotheses(const Problem& problem) {
    const Variables reals = real_variables(problem);
    for (const Expr& assumption : problem.assumptions) add(assumption, reals);
  }

 private:
  void add(const Expr& expr, Variables reals) {
    const bool is_op = expr.kind == Expr::Kind::kOp;
    if (is_op && expr.op == Op::kAnd) {
      for (const Expr& part : expr.args) add(part, reals);
    } else {
      (is_op && expr.op == Op::kEqual && (expr.uses & reals) != 0 ? equalities : others)
          .push_back(&expr);
    }
  }
};

}  // namespace lemmata::language
