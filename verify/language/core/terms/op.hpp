#pragma once

#include <stdexcept>
#include <string_view>

#include "lemmata/certify/span.hpp"

namespace lemmata::language {

struct Function;

/// The functions that algebraic laws and tactics know by name. function.hpp has the records.
namespace fn {
extern const Function kAbs, kSign, kFloor, kFactorial, kSqrt, kExp, kLog, kSinh, kCosh, kTanh, kSin,
    kCos, kTan, kAsin, kAcos, kAtan, kErf, kErfc;
}

/// The scalar operations that everything in the language comes down to. A truth value is the number
/// 0 or 1. kAnd, kOr and kIf need their later arguments only where the first leads to them.
class Op {
 public:
  enum Kind {
    // No arguments.
    kConstant,
    kVariable,
    kPi,
    kEnclosed,   ///< A number known only by an enclosure, as an eigenvalue.
    kUndefined,  ///< The result of an operation outside its domain.
    // One.
    kNeg,
    kFunction,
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

  constexpr Op(Kind kind = kConstant) : kind_(kind) {}
  constexpr Op(const Function& function) : kind_(kFunction), function_(&function) {}

  constexpr operator Kind() const { return kind_; }
  [[nodiscard]] constexpr Kind kind() const { return kind_; }
  /// Of a kFunction.
  [[nodiscard]] const Function& function() const { return *function_; }

  constexpr bool operator==(const Op&) const = default;
  constexpr bool operator==(Kind kind) const { return kind_ == kind; }

 private:
  Kind kind_;
  const Function* function_ = nullptr;
};

constexpr int arity(Op op) {
  if (op < Op::kNeg) return 0;
  if (op < Op::kAdd) return 1;
  return op < Op::kIf ? 2 : 3;
}

/// What it takes on a Span, in the units of Work.
int work_of(Op op);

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
