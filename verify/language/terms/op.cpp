#include "lemmata/language/terms/op.hpp"

#include <array>

#include "lemmata/certify/elementary.hpp"

namespace lemmata::language {
namespace {

Span bounds(const Span& x) { return x; }
Span bounds(const Interval& x) { return to_span(x); }

/// `value`, in doubt wherever `argument` may be undefined.
Span needing(const Span& argument, Span value) {
  value.defined &= argument.defined;
  return value;
}
Interval needing(const Interval& argument, const Interval& value) {
  return argument.is_indeterminate() ? argument : value;
}

template <class E>
E choose(const E& condition, const E& then, const E& otherwise) {
  const Span truth = bounds(condition);
  if (truth.low > 0) return needing(condition, then);
  return needing(condition, truth.high < 1 ? otherwise : hull(then, otherwise));
}

/// Whether `excess` is above 0. Rounding outward to doubles keeps a sign or loses it.
template <class E>
E above_zero(const E& excess) {
  const E unknown = hull(E(0), E(1));
  if constexpr (std::same_as<E, Span>) {
    if (excess.low > 0) return needing(excess, 1);
    return needing(excess, excess.high <= 0 ? 0 : unknown);
  } else {
    const Truth truth = less(0, excess);
    return needing(excess, truth == Truth::kUnknown ? unknown : E(truth == Truth::kTrue ? 1 : 0));
  }
}

/// Past 27 an error function is at its limit as far as doubles go, and MPFR is slow to say so.
Span error_function(MpfrFunction function, Span x) {
  constexpr double kFar = 27;
  if (x.low < -kFar) x.low = -kInfinity;
  if (x.high > kFar) x.high = kInfinity;
  return monotone_image(function, {std::min(x.low, kFar), std::max(x.high, -kFar), x.defined});
}
Interval error_function(MpfrFunction function, const Interval& x) {
  return monotone_image(function, x);
}

template <class E>
E sign(const E& x) {
  const Span span = bounds(x);
  if (span.contains_zero()) return needing(E::indeterminate(), hull(E(-1), E(1)));
  return needing(x, E(span.low > 0 ? 1 : -1));
}

template <class E>
E factorial(const E& x) {
  const Span n = bounds(x);
  if (!n.is_point() || n.low < 0 || n.low != std::floor(n.low)) return E::indeterminate();
  return monotone_image(mpfr_gamma, x + 1);
}

}  // namespace

std::string_view spelling(Op op) {
  constexpr auto kSpellings = std::to_array<std::string_view>(
      {"",    "",     "pi",    "",          "undefined", "-",    "abs",  "sign", "sqrt", "exp",
       "log", "sin",  "cos",   "tan",       "asin",      "acos", "atan", "sinh", "cosh", "tanh",
       "erf", "erfc", "floor", "factorial", "not",       "+",    "-",    "*",    "/",    "^",
       "min", "max",  "<",     "<=",        "==",        "and",  "or",   "if"});
  return kSpellings.at(static_cast<std::size_t>(op));
}

template <class E>
E enclose(Op op, const E& a, const E& b, const E& c) {
  // clang-format off
  switch (op) {
    case Op::kPi: return E::pi();
    case Op::kNeg: return -a;
    case Op::kAbs: return abs(a);
    case Op::kSign: return sign(a);
    case Op::kSqrt: return sqrt(a);
    case Op::kExp: return monotone_image(mpfr_exp, a);
    case Op::kLog: return log(a);
    case Op::kSin: return sin(a);
    case Op::kCos: return cos(a);
    case Op::kTan: return sin(a) / cos(a);
    case Op::kAsin: return monotone_image(mpfr_asin, within_one(a));
    case Op::kAcos: return monotone_image(mpfr_acos, within_one(a));
    case Op::kAtan: return monotone_image(mpfr_atan, a);
    case Op::kSinh: return monotone_image(mpfr_sinh, a);
    case Op::kCosh: return monotone_image(mpfr_cosh, abs(a));
    case Op::kTanh: return monotone_image(mpfr_tanh, a);
    case Op::kErf: return error_function(mpfr_erf, a);
    case Op::kErfc: return error_function(mpfr_erfc, a);
    case Op::kFloor: return floor(a);
    case Op::kFactorial: return factorial(a);
    case Op::kNot: return 1 - a;
    case Op::kAdd: return a + b;
    case Op::kSub: return a - b;
    case Op::kMul: return a * b;
    case Op::kDiv: return a / b;
    case Op::kPow: return pow(a, b);
    case Op::kMin: return min(a, b);
    case Op::kMax: return max(a, b);
    case Op::kLess: return above_zero(b - a);
    case Op::kLessEqual: return 1 - above_zero(a - b);
    case Op::kEqual: return 1 - above_zero(abs(a - b));
    case Op::kAnd: return choose(a, b, E(0));
    case Op::kOr: return choose(a, E(1), b);
    case Op::kIf: return choose(a, b, c);
    default: return E::indeterminate();
  }
  // clang-format on
}

template Span enclose(Op, const Span&, const Span&, const Span&);
template Interval enclose(Op, const Interval&, const Interval&, const Interval&);

}  // namespace lemmata::language
