#pragma once

#include "lemmata/language/core/evaluate/matrices.hpp"

namespace lemmata::language {

/// The built-in function of `expr`, for each scalar of arithmetic.hpp. Shapes that do not fit throw
/// BadInput, which points at `expr`.
template <class S>
Value<S> apply_builtin(const Expr& expr, const std::vector<Value<S>>& args);

}  // namespace lemmata::language
