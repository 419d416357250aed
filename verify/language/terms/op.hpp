#pragma once

#include <stdexcept>
#include <string_view>

#include "lemmata/certify/span.hpp"

namespace lemmata::language {

/// The scalar operations that everything in the language comes down to. A truth value is the number
/// 0 or 1. kAnd, kOr and kIf need their later arguments only where the first leads to them.
enum class Op {
  // No arguments.
  kConstant,
  kVariable,
  kPi,
  kEnclosed,   ///< A number known only by an enclosure, as an eigenvalue.
  kUndefined,  ///< The result of an operation outside its domain.
  // One.
  kNeg,
  kAbs,
  kSign,  ///< The derivative of kAbs: undefined at 0.
  kSqrt,
  kExp,
  kLog,
  kSin,
  kCos,
  kTan,
  kAsin,
  kAcos,
  kAtan,
  kSinh,
  kCosh,
  kTanh,
  kErf,
  kErfc,
  kFloor,
  kFactorial,
  kNot,
  // Two.
  kAdd,
  kSub,
  kMul,
  kDiv,
  kPow,
  kMin,
  kMax,
  kLess,
  kLessEqual,
  kEqual,
  kAnd,
  kOr,
  // Three.
  kIf,
};

constexpr int arity(Op op) {
  if (op < Op::kNeg) return 0;
  if (op < Op::kAdd) return 1;
  return op < Op::kIf ? 2 : 3;
}

/// What it takes on a Span, in the units of budget.hpp.
constexpr int work_of(Op op) {
  if (op == Op::kErf || op == Op::kErfc || op == Op::kFactorial) return 15'000;
  if (op >= Op::kExp && op <= Op::kTanh) return 1500;
  return op == Op::kPow ? 200 : 15;
}

/// As it is typed: "sqrt", "<=".
std::string_view spelling(Op op);

/// The operation on enclosures, for Span and Interval. Unused arguments are ignored.
template <class Enclosure>
Enclosure enclose(Op op, const Enclosure& a, const Enclosure& b, const Enclosure& c);

/// A computation that is too large, or that its arithmetic cannot decide. It settles nothing.
struct Unevaluable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace lemmata::language
