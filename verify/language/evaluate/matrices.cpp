#include "lemmata/language/evaluate/matrices.hpp"

#include <fmt/format.h>

#include "lemmata/language/evaluate/elimination.hpp"

namespace lemmata::language {
namespace {

constexpr int kLargestSide = 1 << 20;
constexpr long kLargestBinomial = 100'000;

template <class S>
std::string shape_text(const Value<S>& a) {
  return a.is_scalar() ? "a number" : fmt::format("{} × {}", a.rows, a.cols);
}

template <class S>
const S* first_undefined(const Value<S>& a) {
  const auto found = std::find_if(a.entries.begin(), a.entries.end(), Scalars<S>::is_undefined);
  return found == a.entries.end() ? nullptr : &*found;
}

/// The operations whose shapes need checking, for one expression.
template <class S>
class Operations {
  using V = Value<S>;
  using A = Scalars<S>;
  using M = Matrices<S>;

 public:
  explicit Operations(const Expr& expr) : expr_(expr) {}

  [[nodiscard]] V binary(Op op, const V& a, const V& b) const {
    if (op == Op::kLess || op == Op::kLessEqual) {
      throw expr_.where.error(
          fmt::format("the sides are {} and {}, and matrices have no order. Compare a norm, an "
                      "eigenvalue or max(...).",
                      shape_text(a), shape_text(b)));
    }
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
    V result = fitted(a, b);
    const V right = fitted(b, a);
    if (op == Op::kDiv || result.rows != right.rows || result.cols != right.cols)
      throw misfit(op, a, b);
    result.is_vector |= right.is_vector;
    for (int i = 0; i < result.size(); ++i)
      result.entries[i] = A::apply(op, result.entries[i], right.entries[i]);
    return op == Op::kEqual ? all_of(result) : result;
  }

  [[nodiscard]] V builtin(const std::vector<V>& args) const {
    const V& a = args[0];
    // clang-format off
    switch (expr_.builtin) {
      case Builtin::kBinomial: return binomial(M::scalar(expr_.args[0], a), M::whole(expr_.args[1], args[1]));
      case Builtin::kTranspose: return M::transpose(a);
      case Builtin::kIdentity: return identity<S>(side(M::dimension(expr_.args[0], a)));
      case Builtin::kDiag: return a.is_line() ? diagonal_matrix(a) : diagonal(square(a));
      case Builtin::kTrace: return M::reduce(Op::kAdd, diagonal(square(a)));
      case Builtin::kDot: return dot(a, args[1]);
      case Builtin::kNorm: return norm(args);
      case Builtin::kFro: return frobenius(a);
      case Builtin::kRows: return S(a.rows);
      case Builtin::kCols: return S(a.cols);
      default: break;
    }
    // clang-format on
    if (expr_.builtin > Builtin::kCeil) return spectral(args);
    return a.map([this](const S& x) { return of_entry(x); });
  }

 private:
  [[nodiscard]] BadInput misfit(Op op, const V& a, const V& b) const {
    const bool adds_number = (op == Op::kAdd || op == Op::kSub) && (a.is_scalar() || b.is_scalar());
    return expr_.where.error(fmt::format("the shapes do not fit '{}': {} and {}.{}", spelling(op),
                                         shape_text(a), shape_text(b),
                                         adds_number ? " Did you mean a multiple of I(n)?" : ""));
  }

  [[nodiscard]] const V& square(const V& a) const {
    if (a.rows == a.cols) return a;
    throw expr_.where.error(fmt::format("this needs a square matrix, not {}.", shape_text(a)));
  }

  [[nodiscard]] int side(int n) const {
    if (n <= kMostEntries / n) return n;
    throw expr_.where.error(fmt::format("a matrix may have at most {} entries.", kMostEntries));
  }

  static V fitted(const V& a, const V& other) {
    if (!a.any_shape) return a;
    V result(other.rows, other.cols, S(0));
    for (int i = 0; i < std::min(other.rows, other.cols); ++i) result(i, i) = a(0, 0);
    return result;
  }

  static V all_of(const V& truths) {
    const S* doubt = first_undefined(truths);
    return doubt ? *doubt : M::reduce(Op::kAnd, truths);
  }

  [[nodiscard]] V power(const V& a, const V& b) const {
    const long n = M::whole(expr_.args[1], b);
    if (const S* doubt = first_undefined(square(a))) return {a.rows, a.cols, *doubt};
    V result = identity<S>(a.rows);
    V factor = n < 0 ? inverse(a) : a;
    for (long rest = std::abs(n); rest > 0; rest /= 2) {
      if (rest % 2 == 1) result = M::multiply(result, factor);
      if (rest > 1) factor = M::multiply(factor, factor);
    }
    return result;
  }

  static S binomial(const S& n, long k) {
    if (k > kLargestBinomial) throw Unevaluable("a binomial coefficient is too large");
    S result = A::apply(Op::kAdd, A::apply(Op::kMul, S(0), n), S(k < 0 ? 0 : 1));
    for (int i = 0; i < k; ++i) result = A::apply(Op::kMul, result, n - S(i)) / S(i + 1);
    return result;
  }

  static V diagonal(const V& a) {
    V result(a.rows, 1, S(0), true);
    for (int i = 0; i < a.rows; ++i) result.entries[i] = a(i, i);
    return result;
  }

  [[nodiscard]] V diagonal_matrix(const V& a) const {
    V result(side(a.size()), a.size(), S(0));
    for (int i = 0; i < a.size(); ++i) result(i, i) = a.entries[i];
    return result;
  }

  [[nodiscard]] V dot(V a, V b) const {
    const bool fit =
        a.is_line() && b.is_line() ? a.size() == b.size() : a.rows == b.rows && a.cols == b.cols;
    if (!fit)
      throw expr_.where.error(
          fmt::format("the shapes do not fit 'dot': {} and {}.", shape_text(a), shape_text(b)));
    a.cols = b.rows = a.size();
    a.rows = b.cols = 1;
    return M::multiply(a, b);
  }

  [[nodiscard]] S frobenius(const V& a) const {
    return a.is_scalar() ? A::apply(Op::kAbs, a(0, 0)) : A::apply(Op::kSqrt, dot(a, a)(0, 0));
  }

  [[nodiscard]] V norm(const std::vector<V>& args) const {
    const bool infinite = args.size() == 2 && expr_.args[1].kind == Expr::Kind::kInfinity;
    const long order = args.size() == 1 || infinite ? 2 : M::whole(expr_.args[1], args[1]);
    if (order != 1 && order != 2) throw expr_.args[1].where.error("the norms are 1, 2 and inf.");
    if (order == 2 && !infinite) return args[0].is_line() ? V(frobenius(args[0])) : spectral(args);
    V sizes = args[0].map([](const S& x) { return A::apply(Op::kAbs, x); });
    if (sizes.is_vector && sizes.rows == 1) sizes = M::transpose(sizes);
    if (!infinite) sizes = M::transpose(sizes);
    return M::reduce(Op::kMax, M::multiply(sizes, V(sizes.cols, 1, S(1))));
  }

  [[nodiscard]] V spectral(const std::vector<V>& args) const {
    const Builtin builtin = expr_.builtin;
    const bool singular = builtin >= Builtin::kSigmaMin || builtin == Builtin::kNorm;
    const V& a = singular ? args[0] : square(args[0]);
    const bool keeps_shape = builtin == Builtin::kInv || builtin == Builtin::kExpm;
    if (const S* doubt = first_undefined(a))
      return keeps_shape ? V(a.rows, a.cols, *doubt) : V(*doubt);
    if (builtin == Builtin::kDet) return determinant(a);
    if (keeps_shape) return builtin == Builtin::kInv ? inverse(a) : A::exponential(a);
    const std::optional<std::vector<S>> values =
        singular ? A::singular_values(a) : A::eigenvalues(a);
    if (!values)
      throw expr_.where.error(
          "this needs a symmetric matrix. Did you mean (A + A')/2, or a singular value?");
    int k = builtin == Builtin::kLambdaMin || builtin == Builtin::kSigmaMin
                ? 0
                : static_cast<int>(values->size()) - 1;
    if (builtin == Builtin::kEig) k = M::position(expr_.args[1], args[1], a.rows);
    return defined_with(a, (*values)[k]);
  }

  /// `x`, undefined wherever an entry of `a` is.
  static S defined_with(const V& a, S x) {
    if (!has_variables(a)) return x;
    for (const S& entry : a.entries) x = x + S(0) * entry;
    return x;
  }

  [[nodiscard]] S of_entry(const S& x) const {
    const auto f = [](Op op, const S& argument) { return A::apply(op, argument); };
    // clang-format off
    switch (expr_.builtin) {
      case Builtin::kLog2: return f(Op::kLog, x) / f(Op::kLog, S(2));
      case Builtin::kLog10: return f(Op::kLog, x) / f(Op::kLog, S(10));
      case Builtin::kLog1p: return f(Op::kLog, S(1) + x);
      case Builtin::kExpm1: return f(Op::kExp, x) - S(1);
      case Builtin::kNormcdf: return f(Op::kErfc, -x / f(Op::kSqrt, S(2))) / S(2);
      default: return -f(Op::kFloor, -x);
    }
    // clang-format on
  }

  const Expr& expr_;
};

template <class S>
S inner_product(const Value<S>& a, int row, const Value<S>& b, int col) {
  S sum = S(0);
  int k = 0;
  if constexpr (std::same_as<S, Term>) {
    // The partial sums of rational data are not worth a term each.
    Rational exact;
    for (; k < a.cols && a(row, k)->value && b(k, col)->value; ++k)
      exact += *a(row, k)->value * *b(k, col)->value;
    if (mpz_size(mpq_denref(exact.backend().data())) +
            mpz_size(mpq_numref(exact.backend().data())) >
        2048) {
      exact = k = 0;
    }
    sum = Term(exact);
  }
  for (; k < a.cols; ++k) sum = sum + a(row, k) * b(k, col);
  return sum;
}

}  // namespace

template <class S>
Value<S> Matrices<S>::binary(const Expr& expr, Op op, const V& a, const V& b) {
  if (!a.is_scalar() || !b.is_scalar()) return Operations<S>(expr).binary(op, a, b);
  V result = Scalars<S>::apply(op, a(0, 0), b(0, 0));
  result.any_shape =
      op == Op::kMul || op == Op::kDiv ? a.any_shape || b.any_shape : a.any_shape && b.any_shape;
  return result;
}

template <class S>
Value<S> Matrices<S>::builtin(const Expr& expr, const std::vector<V>& args) {
  return Operations<S>(expr).builtin(args);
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
  throw expr.where.error(fmt::format("this is {}, where a number is needed.", shape_text(a)));
}

template <class S>
long Matrices<S>::whole(const Expr& expr, const V& a) {
  if (const std::optional<long> n = Scalars<S>::whole(scalar(expr, a))) return *n;
  throw expr.where.error("this must be an integer. Did you mean floor(...)?");
}

template <class S>
int Matrices<S>::dimension(const Expr& expr, const V& a) {
  const long n = whole(expr, a);
  if (n >= 1 && n <= kLargestSide) return static_cast<int>(n);
  throw expr.where.error(
      fmt::format("a size must be from 1 to {}, and this is {}.", kLargestSide, n));
}

template <class S>
int Matrices<S>::position(const Expr& expr, const V& a, int count) {
  const long n = whole(expr, a);
  if (n >= 1 && n <= count) return static_cast<int>(n - 1);
  throw expr.where.error(
      fmt::format("the index {} is out of range: indices run from 1 to {}.", n, count));
}

template <class S>
Value<S> Matrices<S>::transpose(const V& a) {
  V result = a;
  std::swap(result.rows, result.cols);
  for (int i = 0; i < a.size(); ++i) result(i % a.cols, i / a.cols) = a.entries[i];
  return result;
}

template <class S>
Value<S> Matrices<S>::multiply(const V& a, const V& b) {
  if (a.rows > kMostEntries / b.cols) throw Unevaluable("a product has too many entries");
  V result(a.rows, b.cols, S(0), (a.is_vector && a.rows == 1) || (b.is_vector && b.cols == 1));
  for (int i = 0; i < a.rows; ++i) {
    for (int j = 0; j < b.cols; ++j) result(i, j) = inner_product(a, i, b, j);
  }
  return result;
}

template <class S>
int Matrices<S>::rank(V a) {
  V none(a.rows, 0, S(0));
  return Elimination<S>(std::move(a), none).rank;
}

template struct Matrices<double>;
template struct Matrices<Span>;
template struct Matrices<Term>;

}  // namespace lemmata::language
