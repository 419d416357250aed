#pragma once

// What an operation on matrices costs, in the steps that an Evaluator counts.

#include "lemmata/language/core/evaluate/matrices.hpp"

namespace lemmata::language {

inline double magnitude_of(double x) { return std::abs(x); }
inline double magnitude_of(const Span& x) { return x.magnitude(); }
inline double magnitude_of(Term /*x*/) { return 0; }  // Terms pay for themselves.

/// About how many steps an operator takes, beyond the writing of its result.
template <class S>
std::int64_t steps_of(Op op, const Value<S>& a, const Value<S>& b) {
  constexpr int kProductsOfAPower = 16;
  if (op == Op::kPow) return std::int64_t{a.size()} * a.cols * kProductsOfAPower / 16;
  return op == Op::kMul && a.cols == b.rows ? std::int64_t{a.size()} * b.cols / 16 : 0;
}

/// The same for a built-in function.
template <class S>
std::int64_t steps_of(Builtin builtin, const std::vector<Value<S>>& args) {
  const Value<S>& a = args[0];
  if (builtin == Builtin::kBinomial)
    return static_cast<std::int64_t>(std::min(1e5, magnitude_of(args[1](0, 0)))) / 4;
  const bool is_cubic = builtin >= Builtin::kDet && builtin != Builtin::kDot &&
                        (builtin < Builtin::kFro || builtin > Builtin::kCols) &&
                        builtin <= Builtin::kIsPd;
  return std::int64_t{a.size()} * (is_cubic ? std::min(a.rows, a.cols) : 1) / 4;
}

}  // namespace lemmata::language
