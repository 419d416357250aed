#include "lemmata/language/core/evaluate/builtins.hpp"

#include <fmt/format.h>

#include "lemmata/language/core/evaluate/elimination.hpp"

namespace lemmata::language {
namespace {

constexpr long kLargestBinomial = 100'000;

template <class S>
class Builtins {
  using V = Value<S>;
  using A = Scalars<S>;
  using M = Matrices<S>;

 public:
  explicit Builtins(const Expr& expr) : expr_(expr) {}

  [[nodiscard]] V apply(const std::vector<V>& args) const {
    const V& a = args[0];
    // clang-format off
    switch (expr_.builtin) {
      case Builtin::kBinomial: return binomial(M::scalar(expr_.args[0], a), M::integer(expr_.args[1], args[1]));
      case Builtin::kTranspose: return M::transpose(a);
      case Builtin::kIdentity: return identity<S>(side(M::dimension(expr_.args[0], a)));
      case Builtin::kDiag: return is_to_be_spread(a) ? diagonal_matrix(a) : diagonal(a);
      case Builtin::kTrace: return M::reduce(Op::kAdd, diagonal(a));
      case Builtin::kDot: return dot(a, args[1]);
      case Builtin::kNorm: return norm(args);
      case Builtin::kFro: return frobenius(a);
      case Builtin::kRows: return S(a.rows);
      case Builtin::kCols: return S(a.cols);
      case Builtin::kDet: case Builtin::kInv: case Builtin::kExpm: case Builtin::kEig:
      case Builtin::kLambdaMin: case Builtin::kLambdaMax: case Builtin::kSigmaMin: case Builtin::kSigmaMax:
        break;
    }
    // clang-format on
    return spectral(args);
  }

 private:
  [[nodiscard]] int side(int n) const {
    if (n <= kMostEntries / n) return n;
    throw expr_.where.error(fmt::format("a matrix may have at most {} entries.", kMostEntries));
  }

  static S binomial(const S& n, long k) {
    if (k > kLargestBinomial) {
      const std::optional<long> top = A::integer(n);
      if (top && *top >= 0) k = std::min(k, *top - k);
    }
    if (k > kLargestBinomial)
      throw Unevaluable(
          fmt::format("a binomial is over the limit of {} factors", kLargestBinomial));
    S result = A::apply(Op::kAdd, A::apply(Op::kMul, S(0), n), S(k < 0 ? 0 : 1));
    for (int i = 0; i < k; ++i) result = A::apply(Op::kMul, result, n - S(i)) / S(i + 1);
    return result;
  }

  static bool is_to_be_spread(const V& a) {
    return a.is_scalar() ? a.axes != kMatrixAxes : a.is_line();
  }

  [[nodiscard]] V diagonal(const V& a) const {
    M::require_square(expr_, a);
    if (const S* undefined = first_undefined(a)) return {a.rows, 1, *undefined, kVectorAxes};
    V result(a.rows, 1, S(0), kVectorAxes);
    for (int i = 0; i < a.rows; ++i) result.entries[i] = a(i, i);
    return all_defined_with(a, std::move(result));
  }

  [[nodiscard]] V diagonal_matrix(const V& a) const {
    V result(side(a.size()), a.size(), S(0));
    for (int i = 0; i < a.size(); ++i) result(i, i) = a.entries[i];
    return result;
  }

  [[nodiscard]] S dot(V a, V b) const {
    const bool fit =
        a.is_line() && b.is_line() ? a.size() == b.size() : a.rows == b.rows && a.cols == b.cols;
    if (!fit) throw misfit(expr_, "dot", a.shape(), b.shape());
    a.cols = b.rows = a.size();
    a.rows = b.cols = 1;
    return M::multiply(a, b)(0, 0);
  }

  [[nodiscard]] S frobenius(const V& a) const {
    return a.is_scalar() ? A::apply(fn::kAbs, a(0, 0)) : A::apply(fn::kSqrt, dot(a, a));
  }

  [[nodiscard]] V norm(const std::vector<V>& args) const {
    const bool infinite = args.size() == 2 && expr_.args[1].kind == Expr::Kind::kInfinity;
    const long order = args.size() == 1 || infinite ? 2 : M::integer(expr_.args[1], args[1]);
    if (order != 1 && order != 2) throw expr_.args[1].where.error("the norms are 1, 2 and inf.");
    if (order == 2 && !infinite) return args[0].is_line() ? V(frobenius(args[0])) : spectral(args);
    V sizes = args[0].map([](const S& x) { return A::apply(fn::kAbs, x); });
    if (!sizes.axes.down) sizes = M::transpose(sizes);
    if (!infinite) sizes = M::transpose(sizes);
    return M::reduce(Op::kMax, M::multiply(sizes, V(sizes.cols, 1, S(1))));
  }

  [[nodiscard]] V spectral(const std::vector<V>& args) const {
    const Builtin builtin = expr_.builtin;
    const bool singular = builtin >= Builtin::kSigmaMin || builtin == Builtin::kNorm;
    const V& a = args[0];
    if (!singular) M::require_square(expr_, a);
    const bool keeps_shape = builtin == Builtin::kInv || builtin == Builtin::kExpm;
    if (const S* undefined = first_undefined(a))
      return keeps_shape ? V(a.rows, a.cols, *undefined, a.axes) : V(*undefined);
    if (builtin == Builtin::kDet) return determinant(a);
    if (keeps_shape) {
      V result = builtin == Builtin::kInv ? inverse(a) : all_defined_with(a, A::exponential(a));
      result.axes = a.axes;
      return result;
    }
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

  const Expr& expr_;
};

}  // namespace

template <class S>
Value<S> apply_builtin(const Expr& expr, const std::vector<Value<S>>& args) {
  return Builtins<S>(expr).apply(args);
}

template Value<double> apply_builtin(const Expr&, const std::vector<Value<double>>&);
template Value<Span> apply_builtin(const Expr&, const std::vector<Value<Span>>&);
template Value<Term> apply_builtin(const Expr&, const std::vector<Value<Term>>&);

}  // namespace lemmata::language
