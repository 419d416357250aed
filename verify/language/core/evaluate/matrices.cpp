#include "lemmata/language/core/evaluate/matrices.hpp"

#include <fmt/format.h>

#include "lemmata/language/core/evaluate/elimination.hpp"
#include "lemmata/language/core/terms/cost.hpp"

namespace lemmata::language {
namespace {

constexpr int kLargestSide = 1 << 20;

/// The operators whose shapes need checking, for one expression.
template <class S>
class Operations {
  using V = Value<S>;
  using A = Scalars<S>;
  using M = Matrices<S>;

 public:
  explicit Operations(const Expr& expr) : expr_(expr) {}

  [[nodiscard]] V binary(Op op, const V& a, const V& b) const {
    if (op == Op::kLess || op == Op::kLessEqual) throw misfit(op, a, b);
    if (op == Op::kPow) return power(a, b);
    if (op == Op::kMul && !a.is_scalar() && !b.is_scalar()) {
      if (a.cols != b.rows) throw misfit(op, a, b);
      return M::multiply(a, b);
    }
    const bool spreads = op == Op::kMul || op == Op::kMin || op == Op::kMax;
    if (b.is_scalar() && (spreads || op == Op::kDiv))
      return a.map([&](const S& x) { return A::apply(op, x, b(0, 0)); });
    if (a.is_scalar() && spreads)
      return b.map([&](const S& x) { return A::apply(op, a(0, 0), x); });
    if (op == Op::kDiv || a.rows != b.rows || a.cols != b.cols) throw misfit(op, a, b);
    V result = a;
    // The comparison stops at the first entries that differ, but needs all of them to be defined.
    if (op == Op::kEqual) result(0, 0) = defined_with(a, defined_with(b, result(0, 0)));
    for (int i = 0; i < result.size(); ++i)
      result.entries[i] = A::apply(op, result.entries[i], b.entries[i]);
    return op == Op::kEqual ? all_of(result) : result;
  }

 private:
  [[nodiscard]] BadInput misfit(Op op, const V& a, const V& b) const {
    return language::misfit(expr_, spelling(op), a.shape(), b.shape());
  }

  static V all_of(const V& truths) {
    const S* undefined = first_undefined(truths);
    return undefined ? *undefined : M::reduce(Op::kAnd, truths);
  }

  [[nodiscard]] V power(const V& a, const V& b) const {
    const long n = M::integer(expr_.args[1], b);
    M::require_square(expr_, a);
    if (const S* undefined = first_undefined(a)) return {a.rows, a.cols, *undefined};
    return M::power(a, n);
  }

  const Expr& expr_;
};

template <class S>
S inner_product(const Value<S>& a, int row, const Value<S>& b, int col) {
  if constexpr (std::same_as<S, Span>) spend(Work{20} * a.cols);
  S sum = S(0);
  int k = 0;
  if constexpr (std::same_as<S, Term>) {
    // The partial sums of rational data are not worth a term each.
    Rational exact;
    for (; k < a.cols && a(row, k)->value && b(k, col)->value; ++k) {
      spend_on(*a(row, k)->value, *b(k, col)->value);
      spend_on(exact, *a(row, k)->value);
      exact += *a(row, k)->value * *b(k, col)->value;
    }
    if (size_of(exact) > 2048) {
      exact = k = 0;
    }
    sum = Term(exact);
  }
  for (; k < a.cols; ++k) sum = sum + a(row, k) * b(k, col);
  return sum;
}

template <class S>
Axes axes_of(Op op, const Value<S>& a, const Value<S>& b) {
  if (a.axes == kNumberAxes) return b.axes;
  if (b.axes == kNumberAxes) return a.axes;
  if (op == Op::kMul && a.cols == b.rows) return {a.axes.down, b.axes.across};
  if (a.is_scalar() != b.is_scalar()) return a.is_scalar() ? b.axes : a.axes;
  // A sum with a vector is a vector.
  return {a.axes.down && b.axes.down, a.axes.across && b.axes.across};
}

}  // namespace

template <class S>
Value<S> Matrices<S>::binary(const Expr& expr, Op op, const V& a, const V& b) {
  V result = a.is_scalar() && b.is_scalar() ? V(Scalars<S>::apply(op, a(0, 0), b(0, 0)))
                                            : Operations<S>(expr).binary(op, a, b);
  result.axes = axes_of(op, a, b);
  return result;
}

template <class S>
Value<S> Matrices<S>::common_shape(const Expr& expr, const std::vector<V>& args) {
  V result = args[0];
  for (const V& next : args) {
    if (!result.is_scalar() && !next.is_scalar() &&
        (result.rows != next.rows || result.cols != next.cols)) {
      throw misfit(expr, "entry by entry", result.shape(), next.shape());
    }
    const Axes axes = axes_of(Op::kMax, result, next);
    if (result.is_scalar()) result = next;
    result.axes = axes;
  }
  return result;
}

template <class S>
void Matrices<S>::require_square(const Expr& expr, const V& a) {
  if (a.rows != a.cols) throw not_square(expr, a.shape());
}

template <class S>
S Matrices<S>::reduce(Op op, const V& a) {
  S result = a.entries[0];
  for (int i = 1; i < a.size(); ++i) result = Scalars<S>::apply(op, result, a.entries[i]);
  return result;
}

template <class S>
const S& Matrices<S>::scalar(const Expr& expr, const V& a) {
  if (a.is_scalar()) return a.entries[0];
  throw not_a_number(expr, a.shape());
}

template <class S>
long Matrices<S>::integer(const Expr& expr, const V& a) {
  if (const std::optional<long> n = Scalars<S>::integer(scalar(expr, a))) return *n;
  throw expr.where.error("this must be an integer. Did you mean floor(...)?");
}

template <class S>
int Matrices<S>::dimension(const Expr& expr, const V& a) {
  const long n = integer(expr, a);
  if (n >= 1 && n <= kLargestSide) return static_cast<int>(n);
  const std::string message =
      fmt::format("a size must be from 1 to {}, and this is {}.", kLargestSide, n);
  if (n < 1) throw expr.where.error(message);
  throw TooManyEntries(expr.where.error(message));
}

template <class S>
int Matrices<S>::position(const Expr& expr, const V& a, int count) {
  const long n = integer(expr, a);
  if (n >= 1 && n <= count) return static_cast<int>(n - 1);
  throw expr.where.error(
      fmt::format("the index {} is out of range: indices run from 1 to {}.", n, count));
}

template <class S>
Value<S> Matrices<S>::transpose(const V& a) {
  V result = a;
  std::swap(result.rows, result.cols);
  std::swap(result.axes.down, result.axes.across);
  for (int i = 0; i < a.size(); ++i) result(i % a.cols, i / a.cols) = a.entries[i];
  return result;
}

template <class S>
Value<S> Matrices<S>::multiply(const V& a, const V& b) {
  if (a.rows > kMostEntries / b.cols)
    throw Unevaluable(fmt::format("a product is over the limit of {} entries", kMostEntries));
  V result(a.rows, b.cols, S(0));
  for (int i = 0; i < a.rows; ++i) {
    for (int j = 0; j < b.cols; ++j) result(i, j) = inner_product(a, i, b, j);
  }
  return result;
}

template <class S>
Value<S> Matrices<S>::power(const V& a, long n) {
  V result = identity<S>(a.rows);
  V factor = n < 0 ? inverse(a) : a;
  for (long rest = std::abs(n); rest > 0; rest /= 2) {
    if (rest % 2 == 1) result = multiply(result, factor);
    if (rest > 1) factor = multiply(factor, factor);
  }
  return all_defined_with(a, std::move(result));
}

template <class S>
int Matrices<S>::rank(V a) {
  V none(a.rows, 0, S(0));
  return static_cast<int>(eliminate(a, a.rows, none, 0, Scalars<S>::pivot_size).rank);
}

template struct Matrices<double>;
template struct Matrices<Span>;
template struct Matrices<Term>;

}  // namespace lemmata::language
