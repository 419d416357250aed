#pragma once

// Rewriting of conditions for the search. A mistake here can lose a witness, but never make one:
// the kernel judges the claim as it was typed.

#include <vector>

#include "lemmata/language/core/tree.hpp"

namespace lemmata::language {

[[nodiscard]] inline bool applies(const Expr& expr, Op op) {
  return expr.kind == Expr::Kind::kOp && expr.op == op;
}

/// The body of a `let` without parameters, and any other expression itself.
const Expr& unfolded(const Problem& problem, const Expr& expr);

bool are_alike(const Expr& a, const Expr& b);

/// It has the place and the shape of the first argument.
Expr combined(Op op, std::vector<Expr> args);

/// With no `not` if it is a comparison by < or <=.
Expr opposite_of(const Expr& condition);

/// A condition that is plainly false.
Expr falsehood_at(const Excerpt& where);

/// The equations a == b that together say what `condition` does, if it bounds a size by 0, as
/// norm(a - b) == 0 and abs(x) + y^2 <= 0 do. None otherwise. With a `tolerance`, a bound up to
/// that counts as 0.
std::vector<Expr> equations_in(const Problem& problem, const Expr& condition, double tolerance = 0);

/// a == b, if the conditions are a <= b and b <= a, or the same with ⪯.
std::optional<Expr> equation_between(const Expr& one, const Expr& other);

/// Whether it is x == 0*x or the like, for a variable x.
bool sets_to_zero(const Expr& equation);

/// The variable Q, if the condition is Q'*Q == I or Q*Q' == I.
std::optional<int> orthogonal_in(const Expr& condition);

}  // namespace lemmata::language
