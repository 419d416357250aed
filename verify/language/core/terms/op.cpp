#include "lemmata/language/core/terms/op.hpp"

#include "lemmata/certify/elementary.hpp"
#include "lemmata/language/core/functions/function.hpp"

namespace lemmata::language {
namespace {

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
  const Span truth = bounds_of(condition);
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

Span image(const Function& f, const Span& x) { return f.enclosure.of_span(x); }
Interval image(const Function& f, const Interval& x) { return f.enclosure.of_interval(x); }

}  // namespace

int work_of(Op op) {
  if (op == Op::kFunction) return op.function().cost;
  return op == Op::kPow ? 200 : fn::kArithmeticCost;
}

std::string_view spelling(Op op) {
  // clang-format off
  switch (op.kind()) {
    case Op::kConstant: case Op::kVariable: case Op::kEnclosed: break;
    case Op::kPi: return "pi";
    case Op::kUndefined: return "undefined";
    case Op::kFunction: return op.function().name;
    case Op::kNot: return "not";
    case Op::kAdd: return "+";
    case Op::kNeg: case Op::kSub: return "-";
    case Op::kMul: return "*";
    case Op::kDiv: return "/";
    case Op::kPow: return "^";
    case Op::kMin: return "min";
    case Op::kMax: return "max";
    case Op::kLess: return "<";
    case Op::kLessEqual: return "<=";
    case Op::kEqual: return "==";
    case Op::kAnd: return "and";
    case Op::kOr: return "or";
    case Op::kIf: return "if";
  }
  // clang-format on
  return "";
}

template <class E>
E enclose(Op op, const E& a, const E& b, const E& c) {
  // clang-format off
  switch (op.kind()) {
    case Op::kConstant: case Op::kVariable: case Op::kEnclosed: case Op::kUndefined: break;
    case Op::kPi: return E::pi();
    case Op::kNeg: return -a;
    case Op::kFunction: return image(op.function(), a);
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
  }
  // clang-format on
  return E::indeterminate();
}

template Span enclose(Op, const Span&, const Span&, const Span&);
template Interval enclose(Op, const Interval&, const Interval&, const Interval&);

}  // namespace lemmata::language
